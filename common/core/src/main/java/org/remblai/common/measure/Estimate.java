package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.signal.SignalKind;

/**
 * The quality of all of a system's pages, from the truth of some and the signals of all. It is no
 * measurement, and its interval holds only if those with truth were drawn at random.
 *
 * @param pages all that it speaks for: those with truth and the failed ones too, but none that
 *     played a part in learning
 * @param signals those that moved it, the most telling first
 */
public record Estimate(
    @JsonProperty("soft_f1") Estimated softF1,
    long pages,
    long pagesWithTruth,
    List<SignalKind> signals) {

  /** The method and its version, as a scope names them. */
  public static final String METHOD =
      "regression on the signals of all pages, with a jackknife interval, version 1";

  /**
   * An estimated figure.
   *
   * @param noInterval why there is no 95% interval; null when there is one
   */
  public record Estimated(
      double value,
      @Nullable Interval interval,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String noInterval) {}
}
