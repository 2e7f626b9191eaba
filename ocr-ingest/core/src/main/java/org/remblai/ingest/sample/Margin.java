package org.remblai.ingest.sample;

import java.util.Optional;
import org.apache.commons.statistics.distribution.TDistribution;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;

/**
 * How far a figure's 95% interval reaches on its wider side, and how that shrinks as pages are
 * added that vary as much as these.
 */
public record Margin(double width, long pages) {
  /** Empty for a measure that has no interval. */
  public static Optional<Margin> of(Measure measure, long pages) {
    Interval interval = measure.interval();
    Double value = measure.value();
    return interval == null || value == null
        ? Optional.empty()
        : Optional.of(new Margin(Math.max(value - interval.low(), interval.high() - value), pages));
  }

  /** The fewest pages, these included, that should bring it down to {@code wanted}. */
  public long pagesFor(double wanted) {
    long tooFew = pages - 1;
    // With the present t, which only falls, this many are enough.
    long enough = Math.max(pages, (long) Math.ceil((double) pages * Math.pow(width / wanted, 2)));
    while (enough - tooFew > 1) {
      long middle = (tooFew + enough) >>> 1;
      if (width * spread(middle) / spread(pages) <= wanted) {
        enough = middle;
      } else {
        tooFew = middle;
      }
    }
    return enough;
  }

  private static double spread(long pages) {
    return TDistribution.of((double) (pages - 1)).inverseCumulativeProbability(0.975)
        / Math.sqrt((double) pages);
  }
}
