package org.remblai.score;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A metric, summed over pages.
 *
 * @param interval the 95% interval; none under three pages, or when all have the same ratio
 */
public record Figure(double numerator, double denominator, Optional<Range> interval) {
  /** The ends of an interval. */
  public record Range(double low, double high) {}

  /** The ratio; none when there was nothing to count. */
  public OptionalDouble value() {
    return denominator == 0 ? OptionalDouble.empty() : OptionalDouble.of(numerator / denominator);
  }
}
