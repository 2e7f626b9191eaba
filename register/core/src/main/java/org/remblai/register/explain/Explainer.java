package org.remblai.register.explain;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.assessment.report.PageReport;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.measure.Difference;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.measure.Totals;
import org.remblai.common.outcome.PageState;
import org.remblai.common.scope.Divergence;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Standing;
import org.remblai.register.tally.PageOutcome;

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

  private final LedgerEntry a;
  private final LedgerEntry b;
  private final Explanation.Side sideA;
  private final Explanation.Side sideB;
  private final String metric;
  private final List<String> shared;
  private final Map<JsonNode, Scorer> scorers = new HashMap<>();

  private final List<Divergence> differs;

  /** For each mixture, each common page's fraction of the metric asked for. */
  private final List<List<Fraction>> pages =
      Stream.<List<Fraction>>generate(ArrayList::new).limit(ALL + 1).toList();

  /**
   * For each mixture, the sums of every metric. They are rounded as the ledger's are, so the same
   * pages give the same value.
   */
  private final List<Totals> sums = Stream.generate(Totals::new).limit(ALL + 1).toList();

  private @Nullable String obstacle;

  /**
   * Starts with no page in common.
   *
   * @param asked null for their headline; or for {@code f1} when their thresholds differ, since no
   *     threshold moves the headline
   */
  public Explainer(Standing from, Standing to, @Nullable String asked) {
    a = from.entry();
    b = to.entry();
    shared =
        a.metrics().keySet().stream()
            .filter(key -> value(a.figures(), key) != null && value(b.figures(), key) != null)
            .filter(key -> Metric.needsTruth(key) || a.outside() != null)
            .toList();
    if (shared.isEmpty()
        || (asked != null
            && (value(a.figures(), asked) == null || value(b.figures(), asked) == null))) {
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
    differs = Divergence.between(a.scope(), b.scope());
    boolean thresholds =
        shared.contains(Metric.F1.key())
            && differs.stream().anyMatch(one -> one.key().equals("instrument.threshold"));
    metric = Objects.requireNonNullElse(asked, thresholds ? Metric.F1.key() : shared.get(0));
    sideA = side(from, metric);
    sideB = side(to, metric);
    if (a.outside() != null || b.outside() != null) {
      obstacle =
          "measurement "
              + (a.outside() != null ? a : b).id()
              + " was made outside, so its pages are not here to be scored again";
    } else if (!shared.contains(metric)) {
      obstacle = metric + " is not scored against truth";
    }
  }

  /** Takes the page if the two outcomes are of the same text and both were scored. */
  public void offer(PageOutcome inA, PageOutcome inB) {
    if (obstacle != null || !scored(inA) || !scored(inB) || !same(inA, inB, PageReport::text)) {
      return;
    }
    int differing =
        (same(inA, inB, PageReport::data) ? 0 : SYSTEM)
            | (same(inA, inB, PageReport::truth) ? 0 : TRUTH)
            | (Objects.equals(a.scope().instrument(), b.scope().instrument()) ? 0 : INSTRUMENT);
    Map<Integer, PageMetrics> known = new HashMap<>();
    known.put(0, requireNonNull(inA.result().metrics()));
    known.put(differing, requireNonNull(inB.result().metrics()));
    try {
      for (int mixture = 0; mixture <= ALL; mixture++) {
        Map<String, Fraction> scored =
            known.computeIfAbsent(mixture & differing, fromB -> score(fromB, inA, inB)).metrics();
        pages.get(mixture).add(scored.getOrDefault(metric, new Fraction(0, 0)));
        sums.get(mixture).add(new PageMetrics(scored, Map.of()));
      }
    } catch (BadInputException e) {
      obstacle =
          "page " + inA.page() + " cannot be scored the other side's way (" + e.getMessage() + ")";
    }
  }

  public Explanation explanation() {
    List<Figures> mixtures = sums.stream().map(Totals::figures).toList();
    Map<String, Explanation.Shares> split = new LinkedHashMap<>();
    if (obstacle == null) {
      shared.forEach(key -> shares(key, mixtures).ifPresent(shares -> split.put(key, shares)));
    }
    Explanation.Shares shares = split.get(metric);
    List<Fraction> ofB = pages.get(ALL);
    boolean pairs = shares != null && !ofB.isEmpty();
    return new Explanation(
        metric,
        sideA,
        sideB,
        change(metric),
        differs,
        shares,
        shares != null
            ? null
            : Objects.requireNonNullElse(
                obstacle,
                "on the common pages, one side's truth or instrument leaves nothing to count"),
        ofB.size(),
        pairs ? Difference.between(ofB, pages.get(0)) : null,
        pairs ? Difference.between(ofB, pages.get(ALL & ~SYSTEM)) : null,
        split);
  }

  private Optional<Explanation.Shares> shares(String key, List<Figures> mixtures) {
    if (pages.get(ALL).isEmpty()) {
      return Optional.of(new Explanation.Shares(0, 0, 0, change(key)));
    }
    double[] values =
        mixtures.stream()
            .map(figures -> value(figures, key))
            .filter(Objects::nonNull)
            .mapToDouble(Double::doubleValue)
            .toArray();
    return values.length <= ALL
        ? Optional.empty()
        : Optional.of(
            new Explanation.Shares(
                share(SYSTEM, values),
                share(TRUTH, values),
                share(INSTRUMENT, values),
                change(key) - (values[ALL] - values[0])));
  }

  private double change(String key) {
    return requireNonNull(value(b.figures(), key)) - requireNonNull(value(a.figures(), key));
  }

  private static Explanation.Side side(Standing standing, String metric) {
    LedgerEntry entry = standing.entry();
    return new Explanation.Side(
        entry.id(),
        requireNonNull(entry.metrics().get(metric)),
        standing.status(),
        standing.trial(),
        standing.partial());
  }

  private PageMetrics score(int fromB, PageOutcome inA, PageOutcome inB) {
    JsonNode prediction = ((fromB & SYSTEM) == 0 ? inA : inB).report().prediction().data();
    JsonNode truth = requireNonNull(((fromB & TRUTH) == 0 ? inA : inB).report().truth());
    JsonNode instrument = requireNonNull(((fromB & INSTRUMENT) == 0 ? a : b).scope().instrument());
    return scorers
        .computeIfAbsent(instrument, json -> new Scorer(Instrument.fromJson(json)))
        .score(truth, prediction)
        .metrics();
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

  private static boolean scored(PageOutcome page) {
    return page.result().state() != PageState.LEARNT
        && page.result().metrics() != null
        && page.report().truth() != null;
  }

  private static boolean same(
      PageOutcome a, PageOutcome b, Function<PageReport, @Nullable Object> part) {
    return Objects.equals(part.apply(a.report()), part.apply(b.report()));
  }

  private static @Nullable Double value(Figures figures, String metric) {
    Measure measure = figures.metrics().get(metric);
    return measure == null ? null : measure.value();
  }
}
