package org.remblai.extractor.grounding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.remblai.extractor.text.Range;

/**
 * Tells which entry each record was read from. Its words decide, rare words and headwords most; its
 * numbers only break ties, since they are what gets misattributed.
 */
final class Attribution {
  private static final int HEAD_WORDS = 4;
  private static final double HEAD_WEIGHT = 3;
  private static final double NUMBERS_WEIGHT = 0.9;

  /** A record takes a free entry that fits nearly as well as a taken one. */
  private static final double NEARLY = 0.7;

  private record Fit(int record, int entry, double score) {}

  /** For each word, the entries that hold it, and whether in their head. */
  private final Map<String, Map<Integer, Boolean>> index = new HashMap<>();

  Attribution(Folded page, List<Range> entries) {
    for (int entry = 0; entry < entries.size(); entry++) {
      Range range = entries.get(entry);
      List<Range> words = page.words(page.index(range.from()), page.index(range.to()));
      for (int i = 0; i < words.size(); i++) {
        index
            .computeIfAbsent(words.get(i).of(page.letters()), word -> new HashMap<>())
            .putIfAbsent(entry, i < HEAD_WORDS);
      }
    }
  }

  /** The entry of each record, or -1. Records that are alike take their entries in order. */
  int[] entries(List<List<Leaf>> records) {
    List<Fit> fits = new ArrayList<>();
    for (int record = 0; record < records.size(); record++) {
      Map<Integer, Double> scores = scores(records.get(record));
      double best = scores.values().stream().mapToDouble(score -> score).max().orElse(0);
      for (Map.Entry<Integer, Double> score : scores.entrySet()) {
        if (score.getValue() >= NEARLY * best) {
          fits.add(new Fit(record, score.getKey(), score.getValue()));
        }
      }
    }
    fits.sort(
        Comparator.comparingDouble((Fit fit) -> -fit.score())
            .thenComparingInt(Fit::record)
            .thenComparingInt(Fit::entry));
    int[] entries = new int[records.size()];
    Arrays.fill(entries, -1);
    Set<Integer> taken = new HashSet<>();
    for (boolean sharing : new boolean[] {false, true}) {
      for (Fit fit : fits) {
        if (entries[fit.record()] < 0 && (taken.add(fit.entry()) || sharing)) {
          entries[fit.record()] = fit.entry();
        }
      }
    }
    return entries;
  }

  private Map<Integer, Double> scores(List<Leaf> record) {
    Map<Integer, Double> scores = new HashMap<>();
    Set<String> numbers = new HashSet<>();
    boolean first = true;
    for (Leaf leaf : record) {
      String text = leaf.value().asText();
      List<String> words = StringUtils.isNumeric(text) ? List.of(text) : new Folded(text).words();
      boolean headword = first && leaf.value().isTextual();
      first &= !headword;
      for (String word : words) {
        if (Character.isDigit(word.charAt(0))) {
          numbers.add(word);
        } else {
          Map<Integer, Boolean> holders = index.getOrDefault(word, Map.of());
          holders.forEach(
              (entry, inHead) ->
                  scores.merge(
                      entry,
                      (headword && inHead ? HEAD_WEIGHT : 1) / Math.sqrt(holders.size()),
                      Double::sum));
        }
      }
    }
    for (String number : numbers) {
      index
          .getOrDefault(number, Map.of())
          .keySet()
          .forEach(entry -> scores.merge(entry, NUMBERS_WEIGHT / numbers.size(), Double::sum));
    }
    return scores;
  }
}
