/**
 * Learns a tagger from pages with truth, and measures it on pages that it did not see. Read {@link
 * Training} first.
 */
package org.remblai.extractor.tagger.training;
