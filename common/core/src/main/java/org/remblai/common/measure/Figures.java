package org.remblai.common.measure;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * The metrics of a measurement, the headline first, and those of each field, by the field's name.
 */
public record Figures(Map<String, Measure> metrics, Map<String, Map<String, Measure>> fields) {
  public Figures {
    metrics = inOrder(metrics);
    Map<String, Map<String, Measure>> byName = new TreeMap<>();
    fields.forEach((field, measures) -> byName.put(field, inOrder(measures)));
    fields = Collections.unmodifiableMap(byName);
  }

  private static Map<String, Measure> inOrder(Map<String, Measure> measures) {
    Map<String, Measure> ordered = new TreeMap<>(Metric.ORDER);
    ordered.putAll(measures);
    return Collections.unmodifiableMap(ordered);
  }
}
