/**
 * What every strategy is, and what those that read a page field by field share. Read {@link
 * Strategy} first.
 */
package org.remblai.extractor.strategy;
