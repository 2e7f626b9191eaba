package org.remblai.register.cost;

import org.jspecify.annotations.Nullable;

/**
 * What the extraction of a measurement's pages took. A null was not measured, and is never a zero.
 *
 * @param pages those whose effort was measured, which are all that the other figures cover
 * @param tokensIn null when a model was called and its server counted none
 */
public record Cost(
    long pages,
    long calls,
    @Nullable Long tokensIn,
    @Nullable Long tokensOut,
    double seconds,
    Latency latency,
    PerPage perPage,
    Rates rates) {
  /**
   * The milliseconds for which a page kept a model at work: nearest-rank percentiles, to three
   * digits.
   */
  public record Latency(long p50, long p90, long p95, long p99, long max) {}

  /**
   * The unit cost.
   *
   * @param energy money for the power drawn
   * @param hardware money for the machine's wear
   * @param money the two together, when both are known
   */
  public record PerPage(
      @Nullable Double tokensIn,
      @Nullable Double tokensOut,
      double seconds,
      @Nullable Double wattHours,
      @Nullable Double energy,
      @Nullable Double hardware,
      @Nullable Double money) {}
}
