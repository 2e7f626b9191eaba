package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What one page adds to a measurement.
 *
 * @param metrics by the metric's key
 * @param fields by the field's name, and then by the metric's key
 * @param blame none where the findings were not weighed
 */
public record PageMetrics(
    Map<String, Fraction> metrics,
    Map<String, Map<String, Fraction>> fields,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Fault> blame) {
  public PageMetrics {
    blame = Objects.requireNonNullElse(blame, List.of());
  }

  public PageMetrics(Map<String, Fraction> metrics, Map<String, Map<String, Fraction>> fields) {
    this(metrics, fields, List.of());
  }
}
