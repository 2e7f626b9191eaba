package org.remblai.aligner.set;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;

/**
 * The figures of the pages, or the records, that share one value.
 *
 * @param value null for those that have none
 * @param pages how many pages with truth it draws on; with none, it has no figures
 */
public record Slice(
    @Nullable String value,
    long pages,
    Map<String, Measure> metrics,
    Map<String, Map<String, Measure>> fields) {
  /** The first metric's value; null when there is none. */
  public @Nullable Double headline() {
    return metrics.values().stream().findFirst().map(Measure::value).orElse(null);
  }

  /** The field with the lowest {@code soft_f1}, unless all are wholly right. */
  public Optional<Map.Entry<String, Double>> weakestField() {
    return fields.entrySet().stream()
        .flatMap(
            field ->
                Optional.ofNullable(field.getValue().get(Metric.SOFT_F1.key()))
                    .map(Measure::value)
                    .map(value -> Map.entry(field.getKey(), value))
                    .stream())
        .filter(field -> field.getValue() < 1)
        .min(Map.Entry.comparingByValue());
  }
}
