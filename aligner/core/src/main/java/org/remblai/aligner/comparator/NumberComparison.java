package org.remblai.aligner.comparator;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * Two amounts are equal within a tolerance, or not at all. What is no amount is compared exactly.
 */
public final class NumberComparison implements Comparison {
  private final Comparison exact;
  private final BigDecimal tolerance;
  private final Amount.@Nullable Mark decimal;

  /** Without a {@code decimal} mark, 1,234 equals both 1234 and 1.234. */
  public NumberComparison(
      Normalising normalising, double tolerance, Amount.@Nullable Mark decimal) {
    this.exact = TextComparison.exact(normalising);
    this.tolerance = BigDecimal.valueOf(tolerance);
    this.decimal = decimal;
  }

  @Override
  public ComparedValue read(JsonNode scalar) {
    Amount amount = Amount.of(scalar);
    if (amount == null) {
      return exact.read(scalar);
    }
    return decimal == null ? amount : amount.readWith(decimal);
  }

  @Override
  public double quality(ComparedValue truth, ComparedValue prediction) {
    if (truth instanceof Amount a && prediction instanceof Amount b) {
      return near(a.ifPoint(), b) || near(a.ifComma(), b) ? 1 : 0;
    }
    return truth instanceof Text && prediction instanceof Text
        ? exact.quality(truth, prediction)
        : 0;
  }

  @Override
  public ComparedValue unite(ComparedValue first, ComparedValue second) {
    return quality(first, second) == 1 ? first : new Text(first + " " + second, false);
  }

  private boolean near(BigDecimal value, Amount other) {
    return near(value, other.ifPoint()) || near(value, other.ifComma());
  }

  private boolean near(BigDecimal a, BigDecimal b) {
    return tolerance.signum() == 0
        ? a.compareTo(b) == 0
        : a.subtract(b, MathContext.DECIMAL128).abs().compareTo(tolerance) <= 0;
  }
}
