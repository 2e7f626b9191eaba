package org.remblai.register.cost;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Effort;

class EffortsTest {
  final Efforts efforts = new Efforts();

  @Test
  void percentilesAreByNearestRankAndSurviveStorageAndRemoval() {
    LongStream.rangeClosed(1, 100)
        .forEach(tenths -> efforts.count(new Effort(1, 10, 2, tenths * 100), 1));
    efforts.count(new Effort(1, 10, 2, 999_999), 1);
    Efforts stored = Json.read(Json.bytes(efforts), Efforts.class);
    stored.count(new Effort(1, 10, 2, 999_999), -1);

    assertThat(requireNonNull(stored.cost(Rates.UNKNOWN)).latency())
        .isEqualTo(new Cost.Latency(5000, 9000, 9500, 9900, 10_000));
  }

  @Test
  void moneyIsPowerAndWearOverThePagesShareOfTheMachine() {
    efforts.count(new Effort(2, 900, 100, 72_000), 1);

    // Two pages at once for 72 s: a hundredth of an hour each.
    Cost.PerPage page =
        requireNonNull(efforts.cost(new Rates("EUR", 200.0, 0.25, 2000.0, 10_000.0, 2))).perPage();

    assertThat(page.wattHours()).isCloseTo(2, within(1e-12));
    assertThat(page.money()).isCloseTo(0.0005 + 0.002, within(1e-12));
  }

  @Test
  void whatWasNotMeasuredIsAbsentAndNotZero() {
    assertThat(efforts.cost(Rates.UNKNOWN)).isNull();

    efforts.count(new Effort(1, 0, 0, 3600), 1);
    Cost.PerPage page =
        requireNonNull(efforts.cost(new Rates(null, 100.0, 0.25, null, null, 1))).perPage();

    assertThat(page.energy()).isPositive();
    assertThat(Arrays.asList(page.tokensIn(), page.hardware(), page.money())).containsOnlyNulls();
  }
}
