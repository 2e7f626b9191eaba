package org.remblai.common.cutting;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.remblai.common.page.CleanLine;
import org.remblai.common.task.Settings;

/** The labels of regions that a task names, one or a list, in either case. */
final class RegionLabels {
  private final Set<String> labels = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  RegionLabels(Settings given) {
    if (given.present()) {
      (given.json().isArray() ? given.items() : List.of(given))
          .forEach(label -> labels.add(label.text()));
    }
  }

  boolean isEmpty() {
    return labels.isEmpty();
  }

  /** SegmOnto's MainZone also stands for its kinds, such as MainZone:entry. */
  boolean hold(CleanLine line) {
    return !labels.isEmpty()
        && line.labels().stream()
            .anyMatch(
                label -> labels.contains(label) || labels.contains(label.split("[:#]", -1)[0]));
  }
}
