package org.remblai.register.explain;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.remblai.common.json.Json;
import org.remblai.register.Invented;
import org.remblai.register.ledger.Status;
import org.remblai.register.tally.PageOutcome;

class ExplainerTest {
  static final JsonNode STRICT = Invented.instrument(0.9);
  static final JsonNode LENIENT = Invented.instrument(0.5);

  @Test
  void aGainThatNeedsBothANewSystemAndALowerThresholdIsSharedEqually() {
    // "minx" is a hit only at the lower threshold, and only the new system gives it. "sage" is the
    // system's alone.
    Explanation found =
        explain(
            STRICT,
            List.of(Invented.page("a", STRICT, "rue mint sage dill", "rue")),
            LENIENT,
            List.of(Invented.page("a", LENIENT, "rue mint sage dill", "rue minx sage")),
            "recall");

    assertThat(found.change()).isEqualTo(0.5);
    assertShares(found, 0.375, 0, 0.125, 0);
  }

  @Test
  void aMendedTruthIsNotCreditedToTheSystem() {
    assertShares(
        explain(
            STRICT,
            List.of(Invented.page("a", STRICT, "rue xxxx", "rue mint")),
            STRICT,
            List.of(Invented.page("a", STRICT, "rue mint", "rue mint")),
            "recall"),
        0,
        0.5,
        0,
        0);
  }

  @Test
  void anEasyNewPageIsOwedToTheCorpus() {
    PageOutcome old = Invented.page("a", STRICT, "rue mint", "rue");
    Explanation found =
        explain(
            STRICT,
            List.of(old),
            STRICT,
            List.of(old, Invented.page("b", STRICT, "sage dill", "sage dill")),
            "recall");

    assertShares(found, 0, 0, 0, 0.25);
    assertThat(found.commonPages()).isEqualTo(1);
  }

  @Test
  void aPageWhoseTextChangedIsNotCommon() {
    PageOutcome reread =
        with(Invented.page("a", STRICT, "rue mint", "rue mint"), "text", "better OCR");

    assertShares(
        explain(
            STRICT,
            List.of(Invented.page("a", STRICT, "rue mint", "rue")),
            STRICT,
            List.of(reread),
            "recall"),
        0,
        0,
        0,
        0.5);
  }

  @Test
  void aFailedPageCountsAsMissedUnderTheOtherTruthToo() {
    PageOutcome failed = with(Invented.page("a", STRICT, "xxxx", ""), "prediction", null);

    assertShares(
        explain(
            STRICT,
            List.of(failed),
            STRICT,
            List.of(Invented.page("a", STRICT, "rue", "rue")),
            "recall"),
        0.5,
        0.5,
        0,
        0);
  }

  @Test
  void theDefaultMetricIsOneThatAChangedThresholdMoves() {
    List<PageOutcome> before = List.of(Invented.page("a", STRICT, "mint", "minx"));
    Explanation found =
        explain(
            STRICT, before, LENIENT, List.of(Invented.page("a", LENIENT, "mint", "minx")), null);

    assertThat(found.metric()).isEqualTo("f1");
    assertShares(found, 0, 0, 1, 0);
    assertThat(found.sharesByMetric()).containsEntry("soft_f1", new Explanation.Shares(0, 0, 0, 0));
    assertThat(explain(STRICT, before, STRICT, before, null).metric()).isEqualTo("soft_f1");
  }

  @Test
  void aSteadyGainIsMoreThanNoiseAndAnErraticOneIsNot() {
    List<PageOutcome> before = pages("rue", "rue mint", "rue", "rue mint", "rue");

    assertThat(
            explain(
                    STRICT,
                    before,
                    STRICT,
                    pages(
                        "rue mint", "rue mint sage", "rue mint sage", "rue mint sage", "rue mint"),
                    "recall")
                .beyondNoise())
        .isTrue();
    assertThat(
            explain(
                    STRICT,
                    before,
                    STRICT,
                    pages("rue mint sage", "rue", "", "rue mint sage", "rue"),
                    "recall")
                .beyondNoise())
        .isFalse();
  }

  @Test
  void sharesChangeSignWhenTheSidesAreSwapped() {
    List<PageOutcome> a =
        List.of(
            Invented.page("a", STRICT, "rue mint yarrow", "rue minx"),
            Invented.page("b", STRICT, "dill", ""));
    List<PageOutcome> b =
        List.of(
            Invented.page("a", LENIENT, "rue mint sage borage", "minx sage borax"),
            Invented.page("c", LENIENT, "dill", "dill"));
    Explanation forth = explain(STRICT, a, LENIENT, b, "f1");
    Explanation.Shares shares = requireNonNull(forth.shares());

    assertThat(List.of(shares.system(), shares.truth(), shares.instrument(), shares.corpus()))
        .doesNotContain(0.0);
    assertThat(shares.system() + shares.truth() + shares.instrument() + shares.corpus())
        .isCloseTo(forth.change(), within(1e-9));
    assertShares(
        explain(LENIENT, b, STRICT, a, "f1"),
        -shares.system(),
        -shares.truth(),
        -shares.instrument(),
        -shares.corpus());
  }

  private static List<PageOutcome> pages(String... predictions) {
    return IntStream.range(0, predictions.length)
        .mapToObj(i -> Invented.page("p" + i, STRICT, "rue mint sage", predictions[i]))
        .toList();
  }

  private static Explanation explain(
      JsonNode first,
      List<PageOutcome> a,
      JsonNode second,
      List<PageOutcome> b,
      @Nullable String metric) {
    Explainer explainer =
        new Explainer(
            Invented.standing(Invented.entry(1, "herbal", first, a), Status.SUPERSEDED),
            Invented.standing(Invented.entry(2, "herbal", second, b), Status.CURRENT),
            metric);
    a.forEach(
        page ->
            b.stream()
                .filter(other -> other.page().equals(page.page()))
                .forEach(other -> explainer.offer(page, other)));
    return explainer.explanation();
  }

  private static void assertShares(Explanation found, double... expected) {
    Explanation.Shares shares = requireNonNull(found.shares());
    assertThat(new double[] {shares.system(), shares.truth(), shares.instrument(), shares.corpus()})
        .containsExactly(expected, within(1e-9));
  }

  private static PageOutcome with(PageOutcome page, String key, String value) {
    JsonNode details = ((ObjectNode) Json.tree(page.details())).put(key, value);
    return new PageOutcome(
        page.collection(),
        page.run(),
        page.page(),
        page.revision(),
        Invented.report(page.result(), details));
  }
}
