/**
 * The strategy that learns from a few pages of truth. {@link TaggerStrategy} is the way in: a
 * {@link TaggedPage} holds the values that were marked, and {@link PageReading} makes records of
 * them.
 */
package org.remblai.extractor.tagger;
