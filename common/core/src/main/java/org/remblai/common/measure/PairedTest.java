package org.remblai.common.measure;

import java.util.List;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * The difference of one metric between two systems on the same pages, and how far chance could move
 * it. What makes a page hard for both cancels out. It is Student's test, over each page's share of
 * the error of the two ratios.
 *
 * @param value the first system's figure less the second's; null when either has nothing to count
 * @param squares the sum of the squares of those shares
 */
public record PairedTest(@Nullable Double value, double squares, int pages) {
  /** The sums of a figure are rounded to a billionth. */
  private static final double ROUNDING = 1e-9;

  private static final double NO_SPREAD = 1e-24;

  /** The two lists hold the same pages in the same order. */
  public static PairedTest of(List<Fraction> system, List<Fraction> baseline) {
    Fraction ours = sum(system);
    Fraction theirs = sum(baseline);
    if (ours.denominator() == 0 || theirs.denominator() == 0) {
      return new PairedTest(null, 0, system.size());
    }
    double squares = 0;
    for (int page = 0; page < system.size(); page++) {
      double error = residual(system.get(page), ours) - residual(baseline.get(page), theirs);
      squares += error * error;
    }
    return new PairedTest(ratio(ours) - ratio(theirs), squares, system.size());
  }

  /** Whether there are enough pages to tell a difference from chance. */
  public boolean canTell() {
    return pages >= Interval.FEWEST_PAGES;
  }

  public Difference difference() {
    if (value == null) {
      return new Difference(null, null, Measure.NOTHING_TO_COUNT);
    }
    if (!canTell()) {
      return new Difference(value, null, Interval.TOO_FEW_PAGES);
    }
    return squares < NO_SPREAD
        ? new Difference(value, null, "every page has the same difference")
        : new Difference(value, Interval.around(value, squares, pages), null);
  }

  /**
   * The one-sided p-value for the first system's being more than {@code margin} below the second.
   */
  public double chanceOfFall(double margin) {
    if (value == null || !canTell() || value + margin > -ROUNDING) {
      return 1;
    }
    if (squares < NO_SPREAD) {
      // Two independent draws of one system differ by a given amount one time in four at most.
      return Math.pow(0.25, pages);
    }
    double error = Math.sqrt(squares * pages / (pages - 1));
    return TDistribution.of(pages - 1).cumulativeProbability((value + margin) / error);
  }

  private static double residual(Fraction page, Fraction sum) {
    return (page.numerator() - ratio(sum) * page.denominator()) / sum.denominator();
  }

  private static double ratio(Fraction fraction) {
    return fraction.numerator() / fraction.denominator();
  }

  private static Fraction sum(List<Fraction> pages) {
    return new Fraction(
        pages.stream().mapToDouble(Fraction::numerator).sum(),
        pages.stream().mapToDouble(Fraction::denominator).sum());
  }
}
