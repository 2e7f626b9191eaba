package org.remblai.assessment.estimate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Estimate;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.measure.Totals;
import org.remblai.common.signal.PageSignals;
import org.remblai.common.signal.SignalKind;

class EstimatorTest {
  private static final int DRAWS = 400;

  private record Draws(double held, double relativeWidth) {}

  private final Random random = new Random(7);

  @Test
  void aTellingSignalNarrowsTheIntervalWhichStillHolds() {
    Draws draws = draw(pages(quality -> quality + 0.03 * random.nextGaussian()));

    assertThat(draws.held()).isGreaterThan(0.9);
    assertThat(draws.relativeWidth()).isLessThan(0.6);
  }

  @Test
  void uselessAndMisleadingSignalsCostLittle() {
    for (DoubleUnaryOperator signal :
        List.<DoubleUnaryOperator>of(quality -> random.nextDouble(), quality -> 1 - quality)) {
      Draws draws = draw(pages(signal));

      assertThat(draws.held()).isGreaterThan(0.9);
      assertThat(draws.relativeWidth()).isLessThan(1.25);
    }
  }

  @Test
  void itHoldsWhereNearlyEveryPageIsNearlyPerfect() {
    List<PageWithTruth> pages = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      double loss =
          i % 8 == 0 ? 0.1 + 0.1 * random.nextDouble() : 0.02 * Math.pow(random.nextDouble(), 3);
      pages.add(new PageWithTruth("page " + i, new Fraction(2 - 2 * loss, 2), signals(1, 0.9)));
    }

    assertThat(draw(pages).held()).isGreaterThan(0.9);
  }

  @Test
  void confidenceMayBeAPercentage() {
    List<PageWithTruth> pages = pages(quality -> quality + 0.05 * random.nextGaussian());
    List<PageWithTruth> percentages =
        pages.stream()
            .map(
                page ->
                    new PageWithTruth(
                        page.id(),
                        page.softF1(),
                        signals(page.signals().records(), 100 * page.signals().confidence())))
            .toList();

    assertThat(estimate(percentages, 10).softF1().value())
        .isCloseTo(estimate(pages, 10).softF1().value(), within(1e-3));
  }

  @Test
  void withTheTruthOfEveryPageItIsTheMeasurement() {
    List<PageWithTruth> pages = pages(quality -> quality);
    pages.add(new PageWithTruth("failed", new Fraction(0, 40), null));
    Estimate.Estimated figure = estimate(pages, pages.size()).softF1();

    assertThat(figure.value())
        .isCloseTo(measured(pages).figures().metrics().get("soft_f1").value(), within(1e-6));
    assertThat(figure.interval()).isEqualTo(new Interval(figure.value(), figure.value()));
  }

  @Test
  void failedPagesLowerItThoughTheSampleHasNone() {
    List<PageWithTruth> pages = pages(quality -> quality);
    double whole = estimate(pages, 10).softF1().value();
    for (int i = pages.size(); i > 0; i--) {
      pages.add(new PageWithTruth("failed " + i, new Fraction(0, 15), null));
    }

    assertThat(estimate(pages, 10).softF1().value()).isCloseTo(whole * 2 / 3, within(1e-9));
  }

  @Test
  void failuresThatShowOnlyWhereThereIsTruthStandForTheOthers() {
    List<PageWithTruth> pages = pages(quality -> quality);
    for (int i = 0; i < 200; i++) {
      pages.add(new PageWithTruth("absent " + i, new Fraction(0, 15), null));
    }
    double truth = measured(pages).figures().metrics().get("soft_f1").value();
    int held = 0;
    for (int i = 0; i < DRAWS; i++) {
      Collections.shuffle(pages, random);
      List<PageWithTruth> seen = new ArrayList<>(pages.subList(0, 20));
      pages.stream().skip(20).filter(page -> page.signals() != null).forEach(seen::add);
      Interval interval = estimate(seen, 20).softF1().interval();
      held += interval.low() <= truth && truth <= interval.high() ? 1 : 0;
    }

    assertThat((double) held / DRAWS).isGreaterThan(0.9);
  }

  @Test
  void tooFewPagesGiveTheirOwnFigureAndNoInterval() {
    List<PageWithTruth> pages = pages(quality -> quality);
    Estimate estimate = estimate(pages, 2);

    assertThat(estimate.signals()).isEmpty();
    assertThat(estimate.softF1().noInterval()).isEqualTo("fewer than 3 pages");
    assertThat(estimate(pages, 0)).isNull();
  }

  @Test
  void aPageIsExpectedToBeBadForAReason() {
    List<PageWithTruth> pages = pages(quality -> quality);
    QualityModel model = QualityModel.fit(totals(pages), pages.subList(0, 100));
    ExpectedPage doubtful = model.expect("a", signals(10, 0.6));

    assertThat(model.signals()).containsExactly(SignalKind.CONFIDENCE);
    assertThat(doubtful.expected()).isCloseTo(0.6, within(0.03));
    assertThat(doubtful.reason()).startsWith("the confidence is 0.60, against 0.");
    assertThat(model.expect("b", signals(10, 0.99)).reason()).isNull();
  }

  @Test
  void withNoTruthTheWorstPagesAreFoundButGivenNoFigure() {
    List<PageWithTruth> pages = pages(quality -> quality);
    WorstPages worst = new WorstPages(QualityModel.of(totals(pages), List.of()), 3);
    pages.forEach(page -> worst.offer(page.id(), page.signals()));
    pages.sort(Comparator.comparingDouble(page -> page.signals().confidence()));

    assertThat(worst.pages())
        .allMatch(page -> page.expected() == null)
        .extracting(ExpectedPage::id)
        .containsExactly(pages.get(0).id(), pages.get(1).id(), pages.get(2).id());
  }

  @Test
  void takingAPageOutUndoesAddingIt() {
    SignalTotals totals = totals(pages(quality -> quality));
    byte[] before = Json.bytes(totals);
    SignalTotals stored = Json.read(before, SignalTotals.class);
    stored.add(signals(7, 0.123456789));
    stored.add(null);
    stored.remove(signals(7, 0.123456789));
    stored.remove(null);

    assertThat(Json.canonical(stored)).isEqualTo(Json.canonical(totals));
  }

  private Draws draw(List<PageWithTruth> pages) {
    double truth = measured(pages).figures().metrics().get("soft_f1").value();
    int held = 0;
    double ours = 0;
    double plain = 0;
    for (int i = 0; i < DRAWS; i++) {
      Collections.shuffle(pages, random);
      Interval interval = estimate(pages, 10).softF1().interval();
      Interval own = measured(pages.subList(0, 10)).figures().metrics().get("soft_f1").interval();
      held += interval.low() <= truth && truth <= interval.high() ? 1 : 0;
      ours += interval.high() - interval.low();
      plain += own.high() - own.low();
    }
    return new Draws((double) held / DRAWS, ours / plain);
  }

  private List<PageWithTruth> pages(DoubleUnaryOperator signal) {
    List<PageWithTruth> pages = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      int records = 5 + random.nextInt(20);
      double quality = 1 - 0.6 * Math.pow(random.nextDouble(), 2);
      pages.add(
          new PageWithTruth(
              "page " + i,
              new Fraction(2 * records * quality, 2 * records),
              signals(records, signal.applyAsDouble(quality))));
    }
    return pages;
  }

  private static Estimate estimate(List<PageWithTruth> pages, int withTruth) {
    return Estimator.estimate(totals(pages), pages.subList(0, withTruth));
  }

  private static SignalTotals totals(List<PageWithTruth> pages) {
    SignalTotals totals = new SignalTotals();
    pages.forEach(page -> totals.add(page.signals()));
    return totals;
  }

  private static Totals measured(List<PageWithTruth> pages) {
    Totals totals = new Totals();
    pages.forEach(page -> totals.add(new PageMetrics(Map.of("soft_f1", page.softF1()), Map.of())));
    return totals;
  }

  private static PageSignals signals(int records, double confidence) {
    return new PageSignals(
        records,
        null,
        confidence,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        Map.of(),
        Map.of());
  }
}
