package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A metric, of whole records or of one field. It is written {@code imq} or {@code name.imq}. */
public record FigureName(@Nullable String field, String metric) {
  /** Null if the figures lack it. */
  public @Nullable Measure in(Figures figures) {
    return (field == null ? figures.metrics() : figures.fields().getOrDefault(field, Map.of()))
        .get(metric);
  }

  /** Null if the figures lack it, or had nothing to count. */
  public @Nullable Double value(Figures figures) {
    Measure measure = in(figures);
    return measure == null ? null : measure.value();
  }

  @Nullable Fraction in(PageMetrics page) {
    return (field == null ? page.metrics() : page.fields().getOrDefault(field, Map.of()))
        .get(metric);
  }

  @JsonValue
  @Override
  public String toString() {
    return field == null ? metric : field + "." + metric;
  }
}
