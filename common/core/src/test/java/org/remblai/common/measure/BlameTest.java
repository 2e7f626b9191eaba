package org.remblai.common.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.remblai.common.json.Json;

class BlameTest {
  private static final PageMetrics OMITS =
      page(4, 5, new Fault(Owner.SYSTEM, "omitted", 1, new Fraction(2, 1)));
  private static final PageMetrics ERRS_TWICE =
      page(
          2,
          4,
          new Fault(Owner.TRUTH, "spurious", 1, new Fraction(0, -1)),
          new Fault(Owner.SYSTEM, "omitted", 1, new Fraction(2, 1)));

  @Test
  void eachKindBoundsTheHeadlineOnItsOwn() {
    assertThat(totals(OMITS, ERRS_TWICE).figures().blame())
        .containsExactly(
            new Blame(Owner.SYSTEM, "omitted", 2, "soft_f1", 10 / 11.0, 10 / 11.0 - 6 / 9.0),
            new Blame(Owner.TRUTH, "spurious", 1, "soft_f1", 6 / 8.0, 6 / 8.0 - 6 / 9.0));
  }

  @Test
  void aPageComesOutOfStoredTotalsWithoutATrace() {
    Totals stored = Json.read(Json.bytes(totals(ERRS_TWICE, OMITS)), Totals.class);
    stored.remove(Json.read(Json.bytes(ERRS_TWICE), PageMetrics.class));
    assertThat(Json.tree(stored)).isEqualTo(Json.tree(totals(OMITS)));
  }

  @Test
  void totalsAddUpInAnyOrder() {
    Totals joined = totals(ERRS_TWICE);
    joined.addAll(totals(OMITS));
    assertThat(Json.bytes(joined)).isEqualTo(Json.bytes(totals(OMITS, ERRS_TWICE)));
  }

  @Test
  void noBlameLeavesNoKey() {
    PageMetrics page = page(1, 2);
    for (Object value : List.of(page, totals(page), totals(page).figures())) {
      assertThat(Json.tree(value).has("blame")).isFalse();
    }
    assertThat(Json.read(Json.bytes(page), PageMetrics.class)).isEqualTo(page);
  }

  private static PageMetrics page(double numerator, double denominator, Fault... faults) {
    return new PageMetrics(
        Map.of("imq", new Fraction(0, 1), "soft_f1", new Fraction(numerator, denominator)),
        Map.of(),
        List.of(faults));
  }

  private static Totals totals(PageMetrics... pages) {
    Totals totals = new Totals();
    List.of(pages).forEach(totals::add);
    return totals;
  }
}
