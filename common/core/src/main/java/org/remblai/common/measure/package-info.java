/**
 * Metrics as fractions that add up exactly over pages, with their intervals. Read {@link Totals}
 * first.
 */
package org.remblai.common.measure;
