package org.remblai.aligner.matching;

/**
 * Rectangular assignment on a matrix, by one shortest augmenting path for each row (Jonker and
 * Volgenant, doi:10.1007/BF02278710). O(rows²·columns) at worst, and O(rows·columns) when most rows
 * have a clear favourite.
 */
final class DenseSolver {
  private final long[][] matrix;
  private final Assignment result;
  private final long[] distance;
  private final int[] reachedFrom;

  /** All columns: those that the search has yet to settle, then those that it has. */
  private final int[] columns;

  private DenseSolver(Weights weights) {
    int width = weights.columns();
    matrix = new long[weights.rows()][];
    for (int row = 0; row < matrix.length; row++) {
      matrix[row] = new long[width];
      weights.row(row, matrix[row]);
    }
    result = new Assignment(matrix.length, width);
    distance = new long[width];
    reachedFrom = new int[width];
    columns = new int[width];
  }

  static Assignment solve(Weights weights) {
    return new DenseSolver(weights).solve();
  }

  private Assignment solve() {
    for (int row = 0; row < matrix.length; row++) {
      place(row);
    }
    for (int row = 0; row < matrix.length; row++) {
      if (matrix[row][result.columnOfRow[row]] == 0) {
        result.release(row);
      }
    }
    return result;
  }

  private void place(int root) {
    for (int column = 0; column < columns.length; column++) {
      columns[column] = column;
      distance[column] = Long.MAX_VALUE;
    }
    int open = columns.length;
    int row = root;
    long reach = 0;
    while (true) {
      int nearest = relax(row, reach, open);
      int column = columns[nearest];
      row = result.rowOfColumn[column];
      if (row == Assignment.NONE) {
        for (int settled = open; settled < columns.length; settled++) {
          result.raise(columns[settled], distance[column] - distance[columns[settled]]);
        }
        result.profits[root] = -distance[column];
        result.augment(column, reachedFrom);
        return;
      }
      columns[nearest] = columns[--open];
      columns[open] = column;
      reach = distance[column] + result.profits[row];
    }
  }

  /**
   * Offers the open columns a path through {@code row}; returns the nearest, a free one on a tie.
   */
  private int relax(int row, long reach, int open) {
    long[] weights = matrix[row];
    long least = Long.MAX_VALUE;
    int nearest = 0;
    for (int at = 0; at < open; at++) {
      int column = columns[at];
      long through = reach - weights[column] + result.prices[column];
      if (through < distance[column]) {
        distance[column] = through;
        reachedFrom[column] = row;
      }
      if (distance[column] < least
          || (distance[column] == least && result.rowOfColumn[column] == Assignment.NONE)) {
        least = distance[column];
        nearest = at;
      }
    }
    return nearest;
  }
}
