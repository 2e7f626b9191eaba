/**
 * Learns a tagger from pages and their truth, and measures it on pages left out. Read {@link
 * Training} first.
 */
package org.remblai.extractor.tagger.training;
