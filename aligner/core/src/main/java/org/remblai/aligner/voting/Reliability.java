package org.remblai.aligner.voting;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gathers confidences, each with whether its value was right, and says how well they foretell it.
 */
public final class Reliability {
  private static final int BINS = 10;
  private static final double UNITS = 1e6;

  /**
   * One of ten equal bins of a reliability diagram. The last includes 1.
   *
   * @param confidence the mean of its values; null, as {@code right} is, when it has none
   */
  public record Bin(
      double from, double to, long values, @Nullable Double confidence, @Nullable Double right) {}

  /**
   * How good a signal is. A figure is null when there are no values.
   *
   * @param right the share of values that are right
   * @param auroc the chance that a right value has a higher confidence than a wrong one, ties
   *     counting half; null unless there are both
   * @param ece the expected calibration error: each bin's gap, weighted by its values
   */
  public record Summary(
      long values,
      @Nullable Double right,
      @Nullable Double auroc,
      @Nullable Double brier,
      @Nullable Double ece,
      List<Bin> bins) {}

  /** By confidence: how many values were wrong, and how many right. */
  private final SortedMap<Double, long[]> counts = new TreeMap<>();

  /** To the six decimals that a confidence is written with. */
  static double rounded(double number) {
    return Math.round(number * UNITS) / UNITS;
  }

  public void add(double confidence, boolean right) {
    add(confidence, right, 1);
  }

  /** Adds several values at once, as a query that groups them gives them. */
  public void add(double confidence, boolean right, long values) {
    if (!(confidence >= 0 && confidence <= 1)) {
      throw new IllegalArgumentException("a confidence lies from 0 to 1, unlike " + confidence);
    }
    counts.computeIfAbsent(confidence, unseen -> new long[2])[right ? 1 : 0] += values;
  }

  public Summary summary() {
    long[] values = new long[BINS];
    double[] confidences = new double[BINS];
    double[] rights = new double[BINS];
    double wrong = 0;
    double right = 0;
    double wins = 0;
    double squares = 0;
    for (Map.Entry<Double, long[]> level : counts.entrySet()) {
      double p = level.getKey();
      double no = (double) level.getValue()[0];
      double yes = (double) level.getValue()[1];
      int bin = Math.min(BINS - 1, (int) (p * BINS));
      values[bin] += level.getValue()[0] + level.getValue()[1];
      confidences[bin] += p * (no + yes);
      rights[bin] += yes;
      wins += yes * (wrong + no / 2);
      squares += no * p * p + yes * (1 - p) * (1 - p);
      wrong += no;
      right += yes;
    }
    List<Bin> bins = new ArrayList<>();
    double gaps = 0;
    for (int b = 0; b < BINS; b++) {
      double size = (double) values[b];
      bins.add(
          new Bin(
              (double) b / BINS,
              (b + 1.0) / BINS,
              values[b],
              ratio(confidences[b], size),
              ratio(rights[b], size)));
      gaps += Math.abs(confidences[b] - rights[b]);
    }
    double all = right + wrong;
    return new Summary(
        (long) all,
        ratio(right, all),
        ratio(wins, right * wrong),
        ratio(squares, all),
        ratio(gaps, all),
        bins);
  }

  private static @Nullable Double ratio(double numerator, double denominator) {
    return denominator == 0 ? null : rounded(numerator / denominator);
  }
}
