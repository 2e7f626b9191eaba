package org.remblai.common.outcome;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.signal.PageSignals;

/**
 * What one page adds to its run's measurement.
 *
 * @param cause why the page failed
 * @param metrics null when nothing could be measured
 * @param models the identities of the models that answered
 * @param effort null where it was not measured, as for an import
 * @param signals null for a page that failed or was learnt from, and in results of earlier releases
 */
public record PageResult(
    PageState state,
    @Nullable String cause,
    @Nullable PageMetrics metrics,
    List<JsonNode> models,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Effort effort,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PageSignals signals) {

  /** A result with no signals. */
  public PageResult(
      PageState state,
      @Nullable String cause,
      @Nullable PageMetrics metrics,
      List<JsonNode> models,
      @Nullable Effort effort) {
    this(state, cause, metrics, models, effort, null);
  }

  /** The page's true quality; null without truth. */
  public @Nullable Fraction softF1() {
    return metrics == null ? null : metrics.metrics().get(Metric.SOFT_F1.key());
  }

  /** Its figures alone: a failure's cause may quote the page, and its signals give away amounts. */
  public PageResult withoutContent(String why) {
    return new PageResult(state, cause == null ? null : why, metrics, models, effort);
  }

  /**
   * Orders pages from worst to best: those that failed, those scored by their headline figure,
   * those without truth by their share of grounded values, and last those in no figure.
   */
  public double rank() {
    return switch (state) {
      case FAILED -> -1;
      case SCORED -> share("soft_f1", "recall_inclusion");
      case WITHOUT_TRUTH -> 2 + share("grounded_values");
      case LEARNT -> 4;
    };
  }

  /** The first of these metrics that the page has; with nothing to count, nothing is wrong. */
  private double share(String... keys) {
    for (String key : keys) {
      Fraction fraction = metrics == null ? null : metrics.metrics().get(key);
      if (fraction != null && fraction.denominator() > 0) {
        return fraction.numerator() / fraction.denominator();
      }
    }
    return 1;
  }
}
