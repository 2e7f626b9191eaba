package org.remblai.register.explain;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Difference;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.Divergence;
import org.remblai.register.ledger.Status;

/**
 * Why a metric differs between two measurements.
 *
 * @param change B's value less A's
 * @param differs what sets the two scopes apart, from A to B
 * @param shares null when the change cannot be split
 * @param noShares why it cannot; null when it can
 * @param commonPages those with the same id and text on both sides, and truth on both
 * @param paired the change on the common pages, with its interval; null when there is none
 * @param systemAlone what the change of system does on them, under B's truth and instrument
 * @param sharesByMetric the shares of every metric whose change can be split
 */
public record Explanation(
    String metric,
    Side a,
    Side b,
    double change,
    List<Divergence> differs,
    @Nullable Shares shares,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String noShares,
    long commonPages,
    @Nullable Difference paired,
    @Nullable Difference systemAlone,
    Map<String, Shares> sharesByMetric) {
  /** One of the two measurements. */
  public record Side(long id, Measure measure, Status status, boolean trial, boolean partial) {}

  /** What each part of the scope is owed. They add up to the change. */
  public record Shares(double system, double truth, double instrument, double corpus) {}

  /** Whether the paired interval leaves out zero; null when there is no interval to tell. */
  @JsonProperty
  public @Nullable Boolean beyondNoise() {
    Interval interval = paired == null ? null : paired.interval();
    return interval == null ? null : interval.low() > 0 || interval.high() < 0;
  }
}
