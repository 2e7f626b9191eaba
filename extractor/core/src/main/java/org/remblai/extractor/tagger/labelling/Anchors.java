package org.remblai.extractor.tagger.labelling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.remblai.common.passage.Range;

/** Says roughly where a record is printed, from the rare trigrams that it shares with the page. */
final class Anchors {
  private static final int GRAM = 3;
  private static final int MOST = 3;
  private static final int MARGIN = 30;

  /** A place that has less than this share of the best one's votes is not tried. */
  private static final double RIVAL = 0.75;

  private final Search search;
  private final Map<String, List<Integer>> places = new HashMap<>();

  Anchors(Search search) {
    this.search = search;
    for (int at = 0; at + GRAM <= search.letters().length(); at++) {
      places
          .computeIfAbsent(search.letters().substring(at, at + GRAM), unused -> new ArrayList<>())
          .add(at);
    }
  }

  /** The likeliest windows of tokens; the whole page for a record too short to vote. */
  List<Range> windows(List<SearchedValue> record) {
    NavigableMap<Integer, Double> votes = new TreeMap<>();
    int width = 0;
    for (SearchedValue target : record) {
      width += target.length() + 2;
      for (int i = 0; !target.isDay() && i + GRAM <= target.length(); i++) {
        List<Integer> found =
            places.getOrDefault(target.spelt.letters.substring(i, i + GRAM), List.of());
        found.stream()
            .filter(at -> !search.claimed().get(search.token(at)))
            .forEach(at -> votes.put(at, 1 / Math.sqrt(found.size())));
      }
    }
    if (record.stream().allMatch(target -> target.length() < GRAM || !target.isSpelt())) {
      return List.of(new Range(0, search.tokens().size()));
    }
    int[] positions = votes.keySet().stream().mapToInt(Integer::intValue).toArray();
    double[] weights = votes.values().stream().mapToDouble(Double::doubleValue).toArray();
    List<Range> windows = new ArrayList<>();
    double best = 0;
    while (windows.size() < MOST) {
      double top = 1e-6;
      Range peak = null;
      double sum = 0;
      for (int first = 0, last = 0; last < positions.length; last++) {
        for (sum += weights[last]; positions[last] - positions[first] > width; first++) {
          sum -= weights[first];
        }
        if (sum > top + 1e-6) {
          top = sum;
          peak = new Range(first, last + 1);
        }
      }
      best = Math.max(best, top);
      if (peak == null || top < RIVAL * best) {
        break;
      }
      Arrays.fill(weights, peak.from(), peak.to(), 0);
      windows.add(
          new Range(
              search.token(positions[peak.to() - 1] - width - MARGIN),
              search.token(positions[peak.from()] + width + MARGIN)));
    }
    return windows;
  }
}
