/**
 * Finds a page's truth in its OCR, to give each token the tag that a tagger learns from. Read
 * {@link Labelling} first.
 */
package org.remblai.extractor.tagger.labelling;
