package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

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

  public void add(PageMetrics page) {
    change(page, Sums::of);
    page.blame().forEach(fault -> mergeFault(FaultSums.of(fault)));
  }

  /** Undoes {@link #add} exactly. */
  public void remove(PageMetrics page) {
    change(page, fraction -> Sums.of(fraction).negated());
    page.blame().forEach(fault -> mergeFault(FaultSums.of(fault).negated()));
  }

  /** Adds all the pages of {@code other}. */
  public void addAll(Totals other) {
    merge(metrics, other.metrics, Function.identity());
    other.fields.forEach((field, sums) -> mergeField(field, sums, Function.identity()));
    other.blame.values().forEach(this::mergeFault);
  }

  public Figures figures() {
    Map<String, Map<String, Measure>> byField = new HashMap<>();
    fields.forEach((field, sums) -> byField.put(field, measures(sums)));
    Map<String, Measure> measures = measures(metrics);
    List<Blame> owed = new ArrayList<>();
    measures.entrySet().stream()
        .min(Map.Entry.comparingByKey(Metric.ORDER))
        .ifPresent(
            headline ->
                blame
                    .values()
                    .forEach(sums -> owed.add(sums.on(headline.getKey(), headline.getValue()))));
    return new Figures(measures, byField, owed);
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

  private static Map<String, Measure> measures(Map<String, Sums> sums) {
    Map<String, Measure> measures = new HashMap<>();
    sums.forEach((key, sum) -> measures.put(key, sum.measure(Metric.most(key))));
    return measures;
  }
}
