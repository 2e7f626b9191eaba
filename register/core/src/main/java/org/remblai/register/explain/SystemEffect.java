package org.remblai.register.explain;

import org.remblai.common.measure.Difference;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Metric;

/**
 * What the change of system did by itself between two measurements, with the pages, the truth and
 * the instrument held still. It can be the opposite of what the figure did.
 */
public enum SystemEffect {
  BETTER("The system got better, by more than noise."),
  WORSE("The system got worse, by more than noise."),
  PERHAPS_BETTER("The system did better, but that may be noise."),
  PERHAPS_WORSE("The system did worse, but that may be noise."),
  NONE("The system did no better and no worse."),
  UNKNOWN("What the system did cannot be told.");

  private final String sentence;

  SystemEffect(String sentence) {
    this.sentence = sentence;
  }

  public static SystemEffect of(Explanation explanation) {
    Difference alone = explanation.systemAlone();
    if (alone == null || alone.value() == null) {
      return UNKNOWN;
    }
    if (Math.abs(alone.value()) < 1e-9) {
      return NONE;
    }
    boolean better = (alone.value() > 0) != explanation.metric().equals(Metric.LEAF_DISTANCE.key());
    Interval interval = alone.interval();
    if (interval != null && (interval.low() > 0 || interval.high() < 0)) {
      return better ? BETTER : WORSE;
    }
    return better ? PERHAPS_BETTER : PERHAPS_WORSE;
  }

  public String sentence() {
    return sentence;
  }
}
