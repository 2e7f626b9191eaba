package org.remblai.common.measure;

import java.util.Collection;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The fields that hold values and play no part in a figure, by their paths from the top of a page.
 *
 * @param leftOut those that the truth has
 * @param onlyPredicted those that only the prediction has
 */
public record Uncompared(SortedSet<String> leftOut, SortedSet<String> onlyPredicted) {
  /** Null when there is none of either kind. A path that both sides have is left out. */
  public static @Nullable Uncompared of(Collection<String> inTruth, Collection<String> predicted) {
    if (inTruth.isEmpty() && predicted.isEmpty()) {
      return null;
    }
    SortedSet<String> leftOut = new TreeSet<>(inTruth);
    SortedSet<String> onlyPredicted = new TreeSet<>(predicted);
    onlyPredicted.removeAll(leftOut);
    return new Uncompared(leftOut, onlyPredicted);
  }
}
