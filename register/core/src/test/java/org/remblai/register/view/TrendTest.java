package org.remblai.register.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Standing;
import org.remblai.register.ledger.Status;

class TrendTest {
  @Test
  void theLineBreaksAtANewTruthAndPassesByWhatIsNotAResult() {
    List<Standing> series =
        List.of(
            standing(1, 0.60, 1, Status.OUTDATED_TRUTH),
            standing(2, 0.99, 1, Status.DIAGNOSTIC),
            standing(3, 0.65, 1, Status.OUTDATED_TRUTH),
            standing(4, 0.10, 2, Status.CORRECTED),
            standing(5, 0.70, 2, Status.SUPERSEDED),
            standing(6, 0.74, 2, Status.CURRENT));

    Trend trend = Trend.of(series, "recall").orElseThrow();

    assertThat(trend.points())
        .filteredOn(point -> point.stands() && point.before() != null)
        .map(point -> point.before().of().id() + " to " + point.of().id())
        .containsExactly("1 to 3", "5 to 6");
    assertThat(trend.points()).map(Trend.Point::change).containsExactly("", "", "", "", "T", "");
    assertThat(Templates.render("trend", Map.of("trend", trend)).toString())
        .contains("74.0%, current");
  }

  @Test
  void equalValuesAtEitherEndOfTheScaleAreDrawnInsideIt() {
    for (double value : List.of(0.0, 0.5, 1.0)) {
      Trend trend =
          Trend.of(
                  List.of(
                      standing(1, value, 1, Status.SUPERSEDED),
                      standing(2, value, 1, Status.CURRENT)),
                  "recall")
              .orElseThrow();

      assertThat(trend.ticks())
          .hasSizeGreaterThan(1)
          .allMatch(tick -> tick.value() >= 0 && tick.value() <= 1);
      assertThat(trend.points()).allMatch(point -> point.y() >= 24 && point.y() <= 160);
    }
  }

  private static Standing standing(long id, double recall, int truth, Status status) {
    Scope scope =
        new Scope(
            "herbal",
            new Scope.Corpus("plants", SetDigest.EMPTY, new PageCounts(1, 0, 0, 0, 0, 0)),
            new Scope.Truth(truth, SetDigest.of("truth", "version " + truth), null),
            Json.object(),
            Scope.MeasuredSystem.ofImport("guess", SetDigest.EMPTY),
            Purpose.PRODUCTION);
    Figures figures = new Figures(Map.of("recall", Measure.of(new Fraction(recall, 1))), Map.of());
    LedgerEntry entry =
        new LedgerEntry(
            id,
            "2026-09-02T10:00:00Z",
            null,
            null,
            List.of(),
            null,
            scope,
            figures,
            null,
            null,
            "test",
            "");
    return new Standing(entry, "", "series", status, false, List.of(), List.of());
  }
}
