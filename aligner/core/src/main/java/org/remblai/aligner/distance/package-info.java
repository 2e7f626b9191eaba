/**
 * Edit distances and other measures of two texts, one pair at a time or one text against many. Read
 * {@link Levenshtein} first.
 */
package org.remblai.aligner.distance;
