package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fragments of a sheet from top to bottom, each with its neighbour to the right. */
final class FragmentIndex {
  private final List<Fragment> all;
  private final Map<Fragment, Fragment> rights = new HashMap<>();

  FragmentIndex(List<Fragment> fragments) {
    all = new ArrayList<>(fragments);
    all.sort(Comparator.comparingDouble(fragment -> fragment.middle));
    for (Fragment fragment : all) {
      Fragment nearest = null;
      for (Fragment other : around(fragment, 0.75)) {
        if (other.left > Math.max(fragment.left, fragment.right - 0.5 * fragment.height)
            && (nearest == null || distance(fragment, other) < distance(fragment, nearest))) {
          nearest = other;
        }
      }
      if (nearest != null) {
        rights.put(fragment, nearest);
      }
    }
  }

  private static double distance(Fragment fragment, Fragment right) {
    return right.left - fragment.right + 4 * Math.abs(right.middle - fragment.middle);
  }

  List<Fragment> all() {
    return all;
  }

  List<Fragment> fromLeft() {
    return all.stream().sorted(Comparator.comparingDouble(fragment -> fragment.left)).toList();
  }

  /** The nearest at about its height, which in columns that are out of step is not level. */
  @Nullable Fragment rightOf(Fragment fragment) {
    return rights.get(fragment);
  }

  /** Those within so many of a fragment's own heights above and below it. */
  List<Fragment> around(Fragment fragment, double heights) {
    return between(
        fragment.middle - heights * fragment.height, fragment.middle + heights * fragment.height);
  }

  /** Those whose middle lies in a range, ends included. */
  List<Fragment> between(double top, double bottom) {
    return all.subList(firstFrom(top), firstFrom(Math.max(top, Math.nextUp(bottom))));
  }

  /** The index of the first whose middle is at this height or lower. */
  int firstFrom(double top) {
    int low = 0;
    for (int high = all.size(); low < high; ) {
      int half = (low + high) >>> 1;
      if (all.get(half).middle < top) {
        low = half + 1;
      } else {
        high = half;
      }
    }
    return low;
  }
}
