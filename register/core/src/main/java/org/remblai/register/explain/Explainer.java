package org.remblai.register.explain;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.measure.Difference;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.PageMetrics;
import org.remblai.register.ledger.Entry;
import org.remblai.register.scope.Divergence;
import org.remblai.register.tally.PageOutcome;
import org.remblai.register.tally.PageState;

/**
 * Splits the change between two measurements by scoring their common pages in all eight ways of
 * taking the system, the truth and the instrument from A or from B. A factor's share is its Shapley
 * value (Shapley 1953): its effect, averaged over the six orders in which the three could have
 * changed. What the common pages do not show is owed to the corpus.
 */
public final class Explainer {
  // A mixture is a set of these bits: the factors taken from B.
  private static final int SYSTEM = 1;
  private static final int TRUTH = 2;
  private static final int INSTRUMENT = 4;
  private static final int ALL = SYSTEM | TRUTH | INSTRUMENT;

  private final Entry a;
  private final Entry b;
  private final String metric;
  private final Explanation.Side before;
  private final Explanation.Side after;
  private final Map<JsonNode, Scorer> scorers = new HashMap<>();

  /** For each mixture, each common page's fraction. */
  private final List<List<Fraction>> pages =
      Stream.<List<Fraction>>generate(ArrayList::new).limit(ALL + 1).toList();

  private @Nullable String obstacle;

  /**
   * Starts with no page in common.
   *
   * @param asked null for the first metric that both have
   */
  public Explainer(Entry a, Entry b, @Nullable String asked) {
    this.a = a;
    this.b = b;
    List<String> shared =
        a.metrics().keySet().stream()
            .filter(key -> value(a, key) != null && value(b, key) != null)
            .filter(key -> Metric.needsTruth(key) || a.outside() != null)
            .toList();
    if (shared.isEmpty() || (asked != null && !shared.contains(asked))) {
      throw new BadInputException(
          "measurements %d and %d have no %s in common that was scored against truth; %s"
              .formatted(
                  a.id(),
                  b.id(),
                  asked == null ? "metric" : asked,
                  shared.isEmpty()
                      ? "compare two others"
                      : "ask for one of " + String.join(", ", shared)));
    }
    metric = asked == null ? shared.get(0) : asked;
    before = new Explanation.Side(a.id(), requireNonNull(a.metrics().get(metric)));
    after = new Explanation.Side(b.id(), requireNonNull(b.metrics().get(metric)));
    if (a.outside() != null || b.outside() != null) {
      obstacle =
          "measurement "
              + (a.outside() != null ? a : b).id()
              + " was made outside, so its pages are not here to be scored again";
    }
  }

  /** Takes the page if the two outcomes are of the same text and both were scored. */
  public void offer(PageOutcome inA, PageOutcome inB) {
    if (obstacle != null
        || !scored(inA)
        || !scored(inB)
        || !inA.details().path("text").equals(inB.details().path("text"))) {
      return;
    }
    int differing =
        (same(inA, inB, "prediction") ? 0 : SYSTEM)
            | (same(inA, inB, "truth") ? 0 : TRUTH)
            | (Objects.equals(a.scope().instrument(), b.scope().instrument()) ? 0 : INSTRUMENT);
    Map<Integer, Fraction> known = new HashMap<>();
    known.put(0, fraction(requireNonNull(inA.result().metrics())));
    known.put(differing, fraction(requireNonNull(inB.result().metrics())));
    try {
      for (int mixture = 0; mixture <= ALL; mixture++) {
        pages
            .get(mixture)
            .add(known.computeIfAbsent(mixture & differing, fromB -> score(fromB, inA, inB)));
      }
    } catch (BadInputException e) {
      obstacle =
          "page " + inA.page() + " cannot be scored the other side's way (" + e.getMessage() + ")";
    }
  }

  public Explanation explanation() {
    double change =
        requireNonNull(after.measure().value()) - requireNonNull(before.measure().value());
    List<Divergence> differs = Divergence.between(a.scope(), b.scope());
    int common = pages.get(ALL).size();
    double[] values = pages.stream().mapToDouble(Explainer::ratio).toArray();
    if (obstacle != null || (common > 0 && !Arrays.stream(values).allMatch(Double::isFinite))) {
      String why =
          Objects.requireNonNullElse(
              obstacle,
              "on the common pages, one side's truth or instrument leaves nothing to count");
      return new Explanation(metric, before, after, change, differs, null, why, common, null, null);
    }
    if (common == 0) {
      return new Explanation(
          metric,
          before,
          after,
          change,
          differs,
          new Explanation.Shares(0, 0, 0, change),
          null,
          0,
          null,
          null);
    }
    double rest = change - (values[ALL] - values[0]);
    // The ledger sums in billionths, and that rounding is not the corpus's doing.
    Explanation.Shares shares =
        new Explanation.Shares(
            share(SYSTEM, values),
            share(TRUTH, values),
            share(INSTRUMENT, values),
            Math.abs(rest) < 1e-9 ? 0 : rest);
    return new Explanation(
        metric,
        before,
        after,
        change,
        differs,
        shares,
        null,
        common,
        Difference.between(pages.get(ALL), pages.get(0)),
        Difference.between(pages.get(ALL), pages.get(ALL & ~SYSTEM)));
  }

  private Fraction score(int fromB, PageOutcome inA, PageOutcome inB) {
    JsonNode prediction = ((fromB & SYSTEM) == 0 ? inA : inB).details().get("prediction");
    JsonNode truth = ((fromB & TRUTH) == 0 ? inA : inB).details().path("truth");
    JsonNode instrument = requireNonNull(((fromB & INSTRUMENT) == 0 ? a : b).scope().instrument());
    return fraction(
        scorers
            .computeIfAbsent(instrument, json -> new Scorer(Instrument.fromJson(json)))
            .score(truth, prediction)
            .metrics());
  }

  private Fraction fraction(PageMetrics page) {
    return page.metrics().getOrDefault(metric, new Fraction(0, 0));
  }

  /**
   * Of the six orders, a factor comes first in two, last in two, and after each single other in
   * one.
   */
  private static double share(int factor, double[] values) {
    double share = 0;
    for (int others = 0; others <= ALL; others++) {
      if ((others & factor) == 0) {
        share +=
            (values[others | factor] - values[others])
                * (Integer.bitCount(others) == 1 ? 1 : 2)
                / 6;
      }
    }
    return share;
  }

  private static double ratio(List<Fraction> pages) {
    return pages.stream().mapToDouble(Fraction::numerator).sum()
        / pages.stream().mapToDouble(Fraction::denominator).sum();
  }

  private static boolean scored(PageOutcome page) {
    return page.result().state() != PageState.LEARNT
        && page.result().metrics() != null
        && page.details().hasNonNull("truth");
  }

  private static boolean same(PageOutcome a, PageOutcome b, String key) {
    return a.details().path(key).equals(b.details().path(key));
  }

  private static @Nullable Double value(Entry entry, String metric) {
    Measure measure = entry.metrics().get(metric);
    return measure == null ? null : measure.value();
  }
}
