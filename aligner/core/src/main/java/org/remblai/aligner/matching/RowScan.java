package org.remblai.aligner.matching;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One look along a row for the columns that gain it more than a floor, at the present prices. */
final class RowScan {
  /** The most columns that a row remembers. */
  private static final int KEPT = 160;

  /** From this many pairs on, it pays to wake other cores. */
  private static final int SHARED_WORK = 500;

  /**
   * A row's best columns with their weights. No other column gains the row more than {@code
   * ceiling}, which stays true because prices only rise.
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and read in the innermost loop
  record Shortlist(int[] columns, long[] weights, long ceiling) {}

  private final Weights source;
  private final long[] prices;
  private final MinHeap best = new MinHeap();

  /** What the last scan found: the first {@code count} columns, with their weights. */
  final int[] columns;

  final long[] weights;
  int count;

  /** The floor of the last scan; 0 if it came to weigh the whole row. */
  long floor;

  RowScan(Weights source, long[] prices) {
    this.source = source;
    this.prices = prices;
    columns = new int[source.columns()];
    weights = new long[source.columns()];
  }

  void scan(int row, long wantedFloor) {
    int listed = wantedFloor > 0 ? source.sieve(row, wantedFloor, columns) : Weights.ALL;
    count = 0;
    if (listed == Weights.ALL) {
      floor = 0;
      source.row(row, weights);
      for (int column = 0; column < columns.length; column++) {
        keep(column, weights[column]);
      }
    } else {
      floor = wantedFloor;
      IntStream places = IntStream.range(0, listed);
      (listed < SHARED_WORK ? places : places.parallel())
          .forEach(at -> weights[at] = source.weight(row, columns[at]));
      for (int at = 0; at < listed; at++) {
        keep(columns[at], weights[at]);
      }
    }
  }

  private void keep(int column, long weight) {
    if (weight - prices[column] > floor) {
      columns[count] = column;
      weights[count++] = weight;
    }
  }

  Shortlist shortlist() {
    if (count <= KEPT) {
      return new Shortlist(Arrays.copyOf(columns, count), Arrays.copyOf(weights, count), floor);
    }
    best.clear();
    for (int at = 0; at < count; at++) {
      best.keepGreatest(KEPT + 1, weights[at] - prices[columns[at]], at);
    }
    long ceiling = best.leastKey();
    best.removeLeast();
    int[] keptColumns = new int[KEPT];
    long[] keptWeights = new long[KEPT];
    for (int place = KEPT - 1; place >= 0; place--) {
      int at = best.removeLeast();
      keptColumns[place] = columns[at];
      keptWeights[place] = weights[at];
    }
    return new Shortlist(keptColumns, keptWeights, ceiling);
  }
}
