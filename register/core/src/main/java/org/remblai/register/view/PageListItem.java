package org.remblai.register.view;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Fault;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.outcome.PageResult;

/**
 * A page in a list of pages.
 *
 * @param link where its view is
 */
public record PageListItem(String id, String link, PageResult result) {

  /** Its first figure; null when it has none. */
  public @Nullable MetricView figure() {
    return PageView.figures(result).stream().findFirst().orElse(null);
  }

  /** What was found on it, the most frequent kind first: "3 omitted, 1 form". */
  public String findings() {
    PageMetrics metrics = result.metrics();
    return (metrics == null ? Stream.<Fault>empty() : metrics.blame().stream())
            .collect(
                Collectors.groupingBy(
                    Fault::kind, TreeMap::new, Collectors.summingLong(Fault::count)))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(kind -> kind.getValue() + " " + kind.getKey())
            .collect(Collectors.joining(", "));
  }
}
