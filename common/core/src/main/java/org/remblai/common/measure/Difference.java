package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * By how much one system's metric exceeds another's on the same pages. The interval is paired: what
 * makes a page hard for both cancels out, so it is narrower than the two intervals suggest.
 *
 * @param value null when either denominator is zero
 * @param noInterval why there is no interval; null when there is one
 */
public record Difference(
    @Nullable Double value,
    @Nullable Interval interval,
    @JsonProperty("no_interval") @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable String noInterval) {

  /** The two lists hold the same pages in the same order. */
  public static Difference between(List<Fraction> system, List<Fraction> baseline) {
    return PairedTest.of(system, baseline).difference();
  }
}
