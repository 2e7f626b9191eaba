package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Running sums over pages. They are exact, so the order of pages makes no difference, and a page
 * can be taken out again. The JSON form is stored: keep it readable.
 */
public final class Totals {
  @JsonProperty private final Map<String, Sums> metrics = new TreeMap<>();
  @JsonProperty private final Map<String, Map<String, Sums>> fields = new TreeMap<>();

  @JsonProperty
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  private final Map<String, FaultSums> blame = new TreeMap<>();

  /** On how many pages each field of the truth is not compared. */
  @JsonProperty
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  private final Map<String, Long> leftOut = new TreeMap<>();

  @JsonProperty
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  private final Map<String, Long> onlyPredicted = new TreeMap<>();

  public void add(PageMetrics page) {
    count(page.uncompared(), 1);
    change(page, Sums::of);
    page.blame().forEach(fault -> mergeFault(FaultSums.of(fault)));
  }

  /** Undoes {@link #add} exactly. */
  public void remove(PageMetrics page) {
    count(page.uncompared(), -1);
    change(page, fraction -> Sums.of(fraction).negated());
    page.blame().forEach(fault -> mergeFault(FaultSums.of(fault).negated()));
  }

  /** Adds all the pages of {@code other}. */
  public void addAll(Totals other) {
    merge(metrics, other.metrics, Function.identity());
    other.fields.forEach((field, sums) -> mergeField(field, sums, Function.identity()));
    other.blame.values().forEach(this::mergeFault);
    other.leftOut.forEach((path, pages) -> count(leftOut, path, pages));
    other.onlyPredicted.forEach((path, pages) -> count(onlyPredicted, path, pages));
  }

  /** The figures, with intervals for a collection that is much larger than these pages. */
  public Figures figures() {
    return figures(OptionalLong.empty());
  }

  /**
   * The figures, where the pages with truth may be a large part of a collection of known size. Only
   * the other pages are then uncertain, which narrows the intervals.
   */
  public Figures figures(OptionalLong collection) {
    Map<String, Map<String, Measure>> byField = new HashMap<>();
    fields.forEach((field, sums) -> byField.put(field, measures(sums, collection)));
    Map<String, Measure> measures = measures(metrics, collection);
    List<Blame> owed = new ArrayList<>();
    measures.entrySet().stream()
        .min(Map.Entry.comparingByKey(Metric.ORDER))
        .ifPresent(
            headline ->
                blame
                    .values()
                    .forEach(sums -> owed.add(sums.on(headline.getKey(), headline.getValue()))));
    return new Figures(
        measures, byField, owed, Uncompared.of(leftOut.keySet(), onlyPredicted.keySet()));
  }

  private void count(@Nullable Uncompared page, long pages) {
    if (page != null) {
      page.leftOut().forEach(path -> count(leftOut, path, pages));
      page.onlyPredicted().forEach(path -> count(onlyPredicted, path, pages));
    }
  }

  private static void count(Map<String, Long> counts, String path, long pages) {
    if (counts.merge(path, pages, Long::sum) == 0) {
      counts.remove(path);
    }
  }

  private void mergeFault(FaultSums term) {
    String key = term.owner() + " " + term.kind();
    if (blame.merge(key, term, FaultSums::plus).count() == 0) {
      blame.remove(key);
    }
  }

  private void change(PageMetrics page, Function<Fraction, Sums> term) {
    merge(metrics, page.metrics(), term);
    page.fields().forEach((field, fractions) -> mergeField(field, fractions, term));
  }

  private <T> void mergeField(String field, Map<String, T> terms, Function<T, Sums> term) {
    Map<String, Sums> sums = fields.computeIfAbsent(field, name -> new TreeMap<>());
    merge(sums, terms, term);
    if (sums.isEmpty()) {
      fields.remove(field);
    }
  }

  private static <T> void merge(
      Map<String, Sums> sums, Map<String, T> terms, Function<T, Sums> term) {
    terms.forEach(
        (key, value) -> {
          Sums sum = sums.merge(key, term.apply(value), Sums::plus);
          if (sum.pages() == 0) {
            sums.remove(key);
          }
        });
  }

  private static Map<String, Measure> measures(Map<String, Sums> sums, OptionalLong collection) {
    Map<String, Measure> measures = new HashMap<>();
    sums.forEach(
        (key, sum) ->
            measures.put(
                key,
                sum.measure(
                    Metric.most(key), Metric.needsTruth(key) ? collection : OptionalLong.empty())));
    return measures;
  }
}
