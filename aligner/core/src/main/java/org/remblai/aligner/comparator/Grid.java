package org.remblai.aligner.comparator;

import org.remblai.aligner.matching.Weights;

/**
 * The qualities of one field for all pairs of a row and a column, 0 where either is empty. This
 * plain version compares pair by pair; a comparator that can do better extends it.
 */
public class Grid {
  protected final ComparedValue[] rows;
  protected final ComparedValue[] columns;
  private final Comparison comparison;
  private final boolean truthInRows;

  public Grid(
      Comparison comparison, ComparedValue[] rows, ComparedValue[] columns, boolean truthInRows) {
    this.comparison = comparison;
    this.rows = rows;
    this.columns = columns;
    this.truthInRows = truthInRows;
  }

  public double quality(int row, int column) {
    if (rows[row].isEmpty() || columns[column].isEmpty()) {
      return 0;
    }
    return truthInRows
        ? comparison.quality(rows[row], columns[column])
        : comparison.quality(columns[column], rows[row]);
  }

  /** Adds the weighted qualities of a row that is not empty to {@code sums}. */
  public void addRow(int row, double weight, double[] sums) {
    for (int column = 0; column < columns.length; column++) {
      sums[column] += weight * quality(row, column);
    }
  }

  /**
   * Lists columns, among them all whose quality with a row that is not empty passes {@code floor},
   * and returns their count or {@link Weights#ALL}.
   */
  public int sieve(int row, double floor, int[] into) {
    return Weights.ALL;
  }
}
