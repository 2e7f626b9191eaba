package org.remblai.register.view;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;

/** A metric with its value. */
public record MetricView(String key, Measure measure) {

  static List<MetricView> of(Map<String, Measure> metrics, Predicate<String> keys) {
    return metrics.entrySet().stream()
        .filter(metric -> keys.test(metric.getKey()))
        .map(metric -> new MetricView(metric.getKey(), metric.getValue()))
        .toList();
  }

  static MetricView in(Map<String, Measure> metrics, String key) {
    return new MetricView(key, metrics.getOrDefault(key, Measure.none("no page has truth")));
  }

  /** Whether it has a value between 0 and 1, which can be drawn. */
  public boolean share() {
    return measure.value() != null && Metric.most(key) == 1;
  }
}
