package org.remblai.common.measure;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The findings of one owner and kind over some pages. Bounds of several kinds do not add up.
 *
 * @param metric the key of the headline metric
 * @param upperBound the most that the metric could be with these findings mended and all else as it
 *     is; null when nothing would be left to count
 * @param gain by how much that exceeds the metric, and so an upper bound too
 */
public record Blame(
    Owner owner,
    String kind,
    long count,
    String metric,
    @Nullable Double upperBound,
    @Nullable Double gain) {
  static final Comparator<Blame> ORDER =
      Comparator.comparing(Blame::owner)
          .thenComparing(Comparator.comparingLong(Blame::count).reversed())
          .thenComparing(Blame::kind);
}
