package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The metrics of a measurement, the headline first, and those of each field, by the field's name.
 *
 * @param blame by owner, and then the most frequent kind first
 */
public record Figures(
    Map<String, Measure> metrics,
    Map<String, Map<String, Measure>> fields,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Blame> blame) {
  public Figures {
    metrics = inOrder(metrics);
    Map<String, Map<String, Measure>> byName = new TreeMap<>();
    fields.forEach((field, measures) -> byName.put(field, inOrder(measures)));
    fields = Collections.unmodifiableMap(byName);
    blame =
        Objects.requireNonNullElse(blame, List.<Blame>of()).stream().sorted(Blame.ORDER).toList();
  }

  public Figures(Map<String, Measure> metrics, Map<String, Map<String, Measure>> fields) {
    this(metrics, fields, List.of());
  }

  private static Map<String, Measure> inOrder(Map<String, Measure> measures) {
    Map<String, Measure> ordered = new TreeMap<>(Metric.ORDER);
    ordered.putAll(measures);
    return Collections.unmodifiableMap(ordered);
  }
}
