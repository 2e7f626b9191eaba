package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * By how much one system's metric exceeds another's on the same pages. The interval is paired: what
 * makes a page hard for both cancels out, so it is narrower than the two intervals suggest.
 *
 * @param value null when either denominator is zero
 * @param noInterval why there is no interval; null when there is one
 */
public record Difference(
    @Nullable Double value,
    @Nullable Interval interval,
    @JsonProperty("no_interval") @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable String noInterval) {

  private static final double ROUNDING = 1e-24;

  /** The two lists hold the same pages in the same order. */
  public static Difference between(List<Fraction> system, List<Fraction> baseline) {
    Fraction ours = sum(system);
    Fraction theirs = sum(baseline);
    if (ours.denominator() == 0 || theirs.denominator() == 0) {
      return new Difference(null, null, Measure.NOTHING_TO_COUNT);
    }
    double value = ratio(ours) - ratio(theirs);
    if (system.size() < Interval.FEWEST_PAGES) {
      return new Difference(value, null, Interval.TOO_FEW_PAGES);
    }
    double squares = 0;
    for (int page = 0; page < system.size(); page++) {
      double error = residual(system.get(page), ours) - residual(baseline.get(page), theirs);
      squares += error * error;
    }
    return squares < ROUNDING
        ? new Difference(value, null, "every page has the same difference")
        : new Difference(value, Interval.around(value, squares, system.size()), null);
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
