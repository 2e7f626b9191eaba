/**
 * The strategy that cuts a page into entries, and reads each with patterns and a model. Read {@link
 * EntriesStrategy} first.
 */
package org.remblai.extractor.entries;
