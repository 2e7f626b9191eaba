package org.remblai.assessment.signal;

import org.jspecify.annotations.Nullable;

/** A running mean. */
final class Mean {
  private double sum;
  private int count;

  void add(@Nullable Double value) {
    if (value != null) {
      sum += value;
      count++;
    }
  }

  @Nullable Double value() {
    return ratio(sum, count);
  }

  /** To the four decimals that a signal keeps; null when there is nothing to divide by. */
  static @Nullable Double ratio(double part, double whole) {
    return whole == 0 ? null : rounded(part / whole);
  }

  static double rounded(double value) {
    return Math.rint(value * 1e4) / 1e4;
  }
}
