package org.remblai.register.ledger;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;

/** Figures as people quote them. */
public final class QuotedFigures {
  private QuotedFigures() {}

  /** A metric's value to 0.1%: the precision at which two measurements collide. */
  public static String value(String metric, double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).setScale(3, RoundingMode.HALF_UP);
    return Metric.most(metric) == 1
        ? rounded.movePointRight(2).toPlainString() + "%"
        : rounded.toPlainString();
  }

  /** A dash when there is no value. */
  public static String value(String metric, @Nullable Measure measure) {
    return measure == null || measure.value() == null ? "-" : value(metric, measure.value());
  }

  public static String fraction(Measure measure) {
    return amount(measure.numerator()) + "/" + amount(measure.denominator());
  }

  public static String interval(String metric, Interval interval) {
    return value(metric, interval.low()) + " to " + value(metric, interval.high());
  }

  /** The metric to quote, of those that were measured. */
  public static Optional<String> headline(Figures figures) {
    return figures.metrics().keySet().stream().findFirst();
  }

  private static String amount(double amount) {
    return BigDecimal.valueOf(amount)
        .setScale(2, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }
}
