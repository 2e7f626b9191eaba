package org.remblai.aligner.statement;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds which of many phrases lie inside a text. The sorted phrases serve as a trie, so a search
 * costs a few binary searches for each character of the text, however many phrases there are.
 */
final class Phrases {
  /** The phrase with this number stands at {@code [from, to)} of a text. */
  record Occurrence(int phrase, int from, int to) {}

  private final String[] sorted;
  private final List<List<Integer>> numbers;

  /** Phrases are numbered as they are listed. An empty one occurs nowhere. */
  Phrases(List<String> phrases) {
    SortedMap<String, List<Integer>> distinct = new TreeMap<>();
    for (int i = 0; i < phrases.size(); i++) {
      distinct.computeIfAbsent(phrases.get(i), phrase -> new ArrayList<>()).add(i);
    }
    distinct.remove("");
    sorted = distinct.keySet().toArray(String[]::new);
    numbers = List.copyOf(distinct.values());
  }

  /** The first occurrence of each phrase that has one, from left to right. */
  List<Occurrence> in(String text) {
    Map<Integer, Integer> starts = new LinkedHashMap<>();
    for (int from = 0; from < text.length(); from++) {
      int low = 0;
      int high = sorted.length;
      for (int depth = 0; high - low > 1 && from + depth < text.length(); depth++) {
        if (sorted[low].length() == depth) {
          starts.putIfAbsent(low++, from);
        }
        char next = text.charAt(from + depth);
        low = firstFrom(low, high, depth, next);
        high = firstFrom(low, high, depth, next + 1);
      }
      if (low < high && text.startsWith(sorted[low], from)) {
        starts.putIfAbsent(low, from);
      }
    }
    List<Occurrence> found = new ArrayList<>();
    starts.forEach(
        (rank, from) ->
            numbers
                .get(rank)
                .forEach(
                    phrase ->
                        found.add(new Occurrence(phrase, from, from + sorted[rank].length()))));
    return found;
  }

  /** The first phrase of a range whose character at this depth is at least {@code least}. */
  private int firstFrom(int from, int to, int depth, int least) {
    int low = from;
    for (int high = to; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted[middle].charAt(depth) < least) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
