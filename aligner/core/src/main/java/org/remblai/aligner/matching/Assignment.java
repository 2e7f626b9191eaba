package org.remblai.aligner.matching;

import java.util.Arrays;

/**
 * A one-to-one matching of the greatest total weight, with the proof that it is one: no pair weighs
 * more than its row's profit plus its column's price, none of these is negative, and together they
 * add up to the matching's weight.
 */
public final class Assignment {
  /** The column of a row that has none. */
  public static final int NONE = -1;

  private static final int DENSE_CELLS = 1 << 20;

  final int[] columnOfRow;
  final int[] rowOfColumn;
  final long[] profits;
  final long[] prices;

  Assignment(int rows, int columns) {
    columnOfRow = new int[rows];
    rowOfColumn = new int[columns];
    profits = new long[rows];
    prices = new long[columns];
    Arrays.fill(columnOfRow, NONE);
    Arrays.fill(rowOfColumn, NONE);
  }

  /** Solves a problem that has no more rows than columns. */
  public static Assignment of(Weights weights) {
    if (weights.rows() > weights.columns()) {
      throw new IllegalArgumentException("the shorter side must be the rows");
    }
    return isDense(weights.rows(), weights.columns())
        ? DenseSolver.solve(weights)
        : SparseSolver.solve(weights);
  }

  /** What a pair of two lists' items is worth, from 0 to 1. Several threads may ask at once. */
  public interface Quality {
    double of(int first, int second);
  }

  /**
   * Pairs every item of the shorter of two lists, for the greatest total quality, and gives the
   * partner of each item of the first list, or {@link #NONE}.
   */
  public static int[] partners(int first, int second, Quality quality) {
    boolean turned = first > second;
    Weights weights =
        new Weights() {
          @Override
          public int rows() {
            return Math.min(first, second);
          }

          @Override
          public int columns() {
            return Math.max(first, second);
          }

          @Override
          public long most() {
            return 1L << 48;
          }

          @Override
          public long weight(int row, int column) {
            return (long)
                ((double) most() * (turned ? quality.of(column, row) : quality.of(row, column)));
          }
        };
    int[] columns = weights.rows() == 0 ? new int[0] : of(weights).completed();
    int[] partners = new int[first];
    Arrays.fill(partners, NONE);
    for (int row = 0; row < columns.length; row++) {
      partners[turned ? columns[row] : row] = turned ? row : columns[row];
    }
    return partners;
  }

  /** Whether a problem is small enough to be held as a matrix. */
  public static boolean isDense(int rows, int columns) {
    return (long) rows * columns <= DENSE_CELLS;
  }

  public int column(int row) {
    return columnOfRow[row];
  }

  public long profit(int row) {
    return profits[row];
  }

  public long price(int column) {
    return prices[column];
  }

  /** The column of each row, once the rows without one have taken the free columns in order. */
  public int[] completed() {
    int[] columns = columnOfRow.clone();
    int free = 0;
    for (int row = 0; row < columns.length; row++) {
      if (columns[row] == NONE) {
        while (rowOfColumn[free] != NONE) {
          free++;
        }
        columns[row] = free++;
      }
    }
    return columns;
  }

  /** Gives {@code column} to the row that reached it, that row's column to the one before, etc. */
  void augment(int column, int[] reachedFrom) {
    for (int next = column; next != NONE; ) {
      int row = reachedFrom[next];
      int given = next;
      next = columnOfRow[row];
      columnOfRow[row] = given;
      rowOfColumn[given] = row;
    }
  }

  /** Moves weight from a matched row's profit to its column's price. */
  void raise(int column, long by) {
    prices[column] += by;
    profits[rowOfColumn[column]] -= by;
  }

  /** Parts a row from its column, and returns that column. */
  int release(int row) {
    int column = columnOfRow[row];
    columnOfRow[row] = NONE;
    if (column != NONE) {
      rowOfColumn[column] = NONE;
    }
    return column;
  }
}
