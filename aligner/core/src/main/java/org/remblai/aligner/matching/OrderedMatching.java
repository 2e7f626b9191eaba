package org.remblai.aligner.matching;

import java.util.Arrays;

/**
 * The heaviest matching in which no two pairs cross, by the dynamic programme of a weighted longest
 * common subsequence, in O(rows·columns) time. It keeps the table's row at the start of each band
 * of rows, and works a band out again to trace the path through it.
 */
public final class OrderedMatching {
  private static final int BAND = 1024;
  private static final byte PAIR = 0;
  private static final byte SKIP_ROW = 1;
  private static final byte SKIP_COLUMN = 2;

  private final Weights weights;
  private final int band;
  private final byte[][] moves;
  private final long[] row;

  /** Totals are shifted down by this many bits, so that the longest list cannot overflow them. */
  private final int shift;

  OrderedMatching(Weights weights, int band) {
    this.weights = weights;
    this.band = band;
    moves = new byte[Math.min(band, weights.rows())][weights.columns()];
    row = new long[weights.columns()];
    int spare = Long.numberOfLeadingZeros(weights.most()) - 2;
    shift = Math.max(0, 32 - Integer.numberOfLeadingZeros(weights.rows()) - spare);
  }

  /** The column of each row, or {@link Assignment#NONE}. */
  public static int[] of(Weights weights) {
    return new OrderedMatching(weights, BAND).solve();
  }

  int[] solve() {
    int bands = (weights.rows() + band - 1) / band;
    long[][] starts = new long[bands + 1][];
    starts[0] = new long[weights.columns() + 1];
    for (int b = 0; b < bands; b++) {
      starts[b + 1] = advance(b, starts[b]);
    }
    int[] columnOfRow = new int[weights.rows()];
    Arrays.fill(columnOfRow, Assignment.NONE);
    int held = bands - 1;
    for (int i = weights.rows() - 1, j = weights.columns() - 1; i >= 0 && j >= 0; ) {
      if (i / band != held) {
        held--;
        advance(held, starts[held]);
      }
      switch (moves[i % band][j]) {
        case PAIR -> columnOfRow[i--] = j--;
        case SKIP_ROW -> i--;
        default -> j--;
      }
    }
    return columnOfRow;
  }

  /** Records the moves of one band, and returns the table's row at its end. */
  private long[] advance(int b, long[] start) {
    long[] total = start.clone();
    for (int i = b * band; i < Math.min(weights.rows(), (b + 1) * band); i++) {
      weights.row(i, row);
      byte[] move = moves[i % band];
      long diagonal = 0;
      for (int j = 0; j < row.length; j++) {
        long paired = diagonal + (row[j] >> shift);
        diagonal = total[j + 1];
        long skipped = Math.max(diagonal, total[j]);
        move[j] = paired > skipped ? PAIR : diagonal == skipped ? SKIP_ROW : SKIP_COLUMN;
        total[j + 1] = Math.max(paired, skipped);
      }
    }
    return total;
  }
}
