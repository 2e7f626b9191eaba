package org.remblai.aligner.comparator;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.remblai.common.value.Amount;

/**
 * Two amounts are equal within a tolerance, or not at all. Two that name different currencies
 * differ. What is no amount is compared exactly.
 */
public final class NumberComparison implements Comparison {
  private record ComparedAmount(Amount amount) implements ComparedValue {
    @Override
    public long fingerprint() {
      long value =
          ComparedValue.mix(
              Double.doubleToLongBits(amount.ifPoint().doubleValue()),
              new Text(amount.ifComma().stripTrailingZeros().toString(), true).fingerprint());
      return value + amount.currencies().hashCode();
    }

    @Override
    public String toString() {
      return amount.toString();
    }
  }

  private final Comparison exact;
  private final Tolerance tolerance;
  private final Amount.@Nullable Mark decimal;

  /** Without a {@code decimal} mark, 1,234 equals both 1234 and 1.234. */
  public NumberComparison(
      Normalising normalising, Tolerance tolerance, Amount.@Nullable Mark decimal) {
    this.exact = TextComparison.exact(normalising);
    this.tolerance = tolerance;
    this.decimal = decimal;
  }

  @Override
  public ComparedValue read(JsonNode scalar) {
    Amount amount = Amount.of(scalar);
    return amount == null ? exact.read(scalar) : new ComparedAmount(amount.readWith(decimal));
  }

  @Override
  public double quality(ComparedValue truth, ComparedValue prediction) {
    if (truth instanceof ComparedAmount a && prediction instanceof ComparedAmount b) {
      return near(a.amount(), b.amount()) ? 1 : 0;
    }
    return truth instanceof Text && prediction instanceof Text
        ? exact.quality(truth, prediction)
        : 0;
  }

  @Override
  public ComparedValue unite(ComparedValue first, ComparedValue second) {
    return quality(first, second) == 1 ? first : new Text(first + " " + second, false);
  }

  private boolean near(Amount a, Amount b) {
    return (near(a.ifPoint(), b) || near(a.ifComma(), b)) && !a.isInAnotherCurrencyThan(b);
  }

  private boolean near(BigDecimal value, Amount other) {
    return tolerance.allows(value, other.ifPoint()) || tolerance.allows(value, other.ifComma());
  }
}
