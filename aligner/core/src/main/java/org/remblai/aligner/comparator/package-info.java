/**
 * Compares two values of a field, and gives a quality from 0 to 1. Read {@link Comparison} first.
 */
package org.remblai.aligner.comparator;
