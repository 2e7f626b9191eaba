package org.remblai.common.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.json.Json;

class TotalsTest {
  private static final int SAMPLES = 2000;

  private final Random random = new Random(4);

  @Test
  void theIntervalIsStudentsForARatio() {
    Measure measure =
        measure(List.of(new Fraction(8, 10), new Fraction(15, 20), new Fraction(27, 30)));
    // The residuals are -1/3, -5/3 and 2, and t(2) is 4.302653.
    double margin = 4.302653 * Math.sqrt(1.5 * 62 / 9) / 60;
    assertThat(measure.interval().low()).isCloseTo(50.0 / 60 - margin, within(1e-6));
    assertThat(measure.interval().high()).isEqualTo(1);
  }

  @Test
  void aMissingIntervalSaysWhy() {
    assertThat(measure(List.of(new Fraction(1, 2), new Fraction(2, 2))).noInterval())
        .isEqualTo("fewer than 3 pages");
    assertThat(
            measure(List.of(new Fraction(1.0 / 3, 1), new Fraction(2.0 / 3, 2), new Fraction(1, 3)))
                .noInterval())
        .isEqualTo("every page has the same ratio");
    assertThat(measure(List.of(new Fraction(0, 0))).value()).isNull();
  }

  @Test
  void orderAndRemovedPagesLeaveNoTrace() {
    List<Fraction> pages = new ArrayList<>(Stream.generate(() -> page()).limit(50).toList());
    Totals first = totals(pages);
    Collections.shuffle(pages, random);
    Totals second = totals(pages);
    PageMetrics passing =
        new PageMetrics(Map.of("f1", page()), Map.of("other", Map.of("imq", page())));
    second.add(passing);
    second.remove(passing);
    assertThat(Json.tree(second)).isEqualTo(Json.tree(first));
  }

  @Test
  void theStoredFormIsStillRead() {
    String sums =
        """
        {"pages":1,"a":"1500000000","b":"2000000000","aa":"2250000000000000000",\
        "ab":"3000000000000000000","bb":"4000000000000000000"}\
        """;
    String stored =
        "{\"metrics\":{\"imq\":" + sums + "},\"fields\":{\"name\":{\"imq\":" + sums + "}}}";
    assertThat(Json.read(stored.getBytes(UTF_8), Totals.class).figures())
        .isEqualTo(totals(List.of(new Fraction(1.5, 2))).figures());
  }

  @Test
  void figuresSurviveTheirJson() {
    Figures figures = totals(List.of(page(), page(), page())).figures();
    assertThat(Json.read(Json.bytes(figures), Figures.class)).isEqualTo(figures);
    assertThat(Json.tree(figures).at("/metrics/imq/interval")).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 20})
  void intervalsHoldTheTrueValue(int pages) {
    List<Fraction> system = new ArrayList<>();
    List<Fraction> baseline = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      Fraction page = page();
      system.add(page);
      baseline.add(
          new Fraction(page.numerator() * (0.85 + 0.15 * random.nextDouble()), page.denominator()));
    }
    double value = measure(system).value();
    double gain = value - measure(baseline).value();
    int held = 0;
    int heldPaired = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
      List<Integer> drawn = random.ints(pages, 0, system.size()).boxed().toList();
      List<Fraction> ours = drawn.stream().map(system::get).toList();
      held += holds(measure(ours).interval(), value);
      heldPaired +=
          holds(
              Difference.between(ours, drawn.stream().map(baseline::get).toList()).interval(),
              gain);
    }
    assertThat((double) held / SAMPLES).isBetween(0.88, 0.97);
    assertThat((double) heldPaired / SAMPLES).isBetween(0.88, 0.97);
  }

  private static int holds(Interval interval, double value) {
    return interval != null && interval.low() <= value && value <= interval.high() ? 1 : 0;
  }

  /** Pages differ in size, and most are good while a few are poor. */
  private Fraction page() {
    int records = 10 + random.nextInt(140);
    return new Fraction(records * Math.pow(random.nextDouble(), 0.25), records);
  }

  private static Measure measure(List<Fraction> pages) {
    return totals(pages).figures().metrics().get("imq");
  }

  private static Totals totals(List<Fraction> pages) {
    Totals totals = new Totals();
    pages.forEach(
        page ->
            totals.add(new PageMetrics(Map.of("imq", page), Map.of("name", Map.of("imq", page)))));
    return totals;
  }
}
