package org.remblai.aligner.matching;

import java.util.stream.IntStream;

/** Finds the heaviest columns of a row. */
public final class Nearest {
  private Nearest() {}

  /** At most {@code count} columns; of equal ones, the first. */
  public static int[] columns(Weights weights, int row, int count) {
    long[] all = new long[weights.columns()];
    weights.row(row, all);
    MinHeap best = new MinHeap();
    for (int column = 0; column < all.length; column++) {
      best.keepGreatest(count, all[column], column);
    }
    return IntStream.generate(best::removeLeast).limit(best.size()).toArray();
  }
}
