/**
 * The strategy in which a model reads a whole page and writes the whole result. Read {@link
 * PageStrategy} first.
 */
package org.remblai.extractor.page;
