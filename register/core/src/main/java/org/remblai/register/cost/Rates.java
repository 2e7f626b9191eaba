package org.remblai.register.cost;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/**
 * What the operator says that the machine costs. Whatever is not given is null, and so is all that
 * depends on it.
 *
 * @param watts drawn while it extracts
 * @param tariff the price of a kilowatt-hour
 * @param hardwareHours the hours of work over which its price is written off
 * @param pagesAtOnce how many pages share the machine at a time
 */
public record Rates(
    @Nullable String currency,
    @Nullable Double watts,
    @Nullable Double tariff,
    @Nullable Double hardwarePrice,
    @Nullable Double hardwareHours,
    int pagesAtOnce) {
  public static final Rates UNKNOWN = new Rates(null, null, null, null, null, 1);

  public Rates {
    boolean negative =
        Stream.of(watts, tariff, hardwarePrice, hardwareHours)
            .anyMatch(rate -> rate != null && !(Double.isFinite(rate) && rate >= 0));
    if (negative || pagesAtOnce < 1 || (hardwareHours != null && hardwareHours == 0)) {
      throw new BadInputException(
          "a REMBLAI_COST_ setting is out of range; give none below 0, and hours and pages above 0");
    }
  }
}
