/**
 * The strategy that finds entries and values with a sequence tagger, and the tagger's file. Read
 * {@link TaggerStrategy} first.
 */
package org.remblai.extractor.tagger;
