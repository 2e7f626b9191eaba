package org.remblai.assessment.grounding;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.remblai.common.passage.Range;

/**
 * Tells which entry each record was read from. Its words decide, rare words and headwords most; its
 * numbers only break ties, since they are what gets misattributed.
 */
final class EntryAssignment {
  private static final int HEAD_WORDS = 4;
  private static final double HEAD_WEIGHT = 3;
  private static final double NUMBERS_WEIGHT = 0.9;

  /** A record takes a free entry that fits nearly as well as a taken one. */
  private static final double NEARLY = 0.7;

  /** Past so many, as when thousands of records and entries are alike, a record keeps its best. */
  private static final int MOST_FITS = 1_000_000;

  private record Fit(int record, int entry, double score) {}

  /** An entry that holds a word. */
  private record Holder(int entry, boolean inHead) {}

  private final Map<String, List<Holder>> index = new HashMap<>();

  /** How well each entry fits the record at hand, and the entries for which that is not 0. */
  private final double[] scores;

  private final BitSet scored = new BitSet();

  EntryAssignment(FoldedText page, List<Range> entries) {
    scores = new double[entries.size()];
    for (int entry = 0; entry < entries.size(); entry++) {
      Range range = entries.get(entry);
      List<Range> words = page.words(page.index(range.from()), page.index(range.to()));
      for (int i = 0; i < words.size(); i++) {
        List<Holder> holders =
            index.computeIfAbsent(words.get(i).of(page.letters()), word -> new ArrayList<>(2));
        if (holders.isEmpty() || holders.get(holders.size() - 1).entry() != entry) {
          holders.add(new Holder(entry, i < HEAD_WORDS));
        }
      }
    }
  }

  /** The entry of each record, or -1. Records that are alike take their entries in order. */
  int[] entries(List<List<DocumentValue>> records) {
    List<Fit> fits = new ArrayList<>();
    for (int record = 0; record < records.size(); record++) {
      score(records.get(record));
      double best = 0;
      for (int entry = scored.nextSetBit(0); entry >= 0; entry = scored.nextSetBit(entry + 1)) {
        best = Math.max(best, scores[entry]);
      }
      for (int entry = scored.nextSetBit(0); entry >= 0; entry = scored.nextSetBit(entry + 1)) {
        boolean room =
            fits.size() < MOST_FITS
                || (scores[entry] == best && fits.get(fits.size() - 1).record() != record);
        if (scores[entry] >= NEARLY * best && room) {
          fits.add(new Fit(record, entry, scores[entry]));
        }
        scores[entry] = 0;
      }
      scored.clear();
    }
    // The sort is stable, so equal fits stay in the order of their records and entries.
    fits.sort((one, other) -> Double.compare(other.score(), one.score()));
    int[] entries = new int[records.size()];
    Arrays.fill(entries, -1);
    BitSet taken = new BitSet();
    for (boolean sharing : new boolean[] {false, true}) {
      for (Fit fit : fits) {
        if (entries[fit.record()] < 0 && (sharing || !taken.get(fit.entry()))) {
          entries[fit.record()] = fit.entry();
          taken.set(fit.entry());
        }
      }
    }
    return entries;
  }

  private void score(List<DocumentValue> record) {
    Set<String> numbers = new HashSet<>();
    boolean first = true;
    for (DocumentValue leaf : record) {
      String text = leaf.value().asText();
      boolean headword = first && leaf.value().isTextual();
      first &= !headword;
      for (String word :
          StringUtils.isNumeric(text) ? List.of(text) : new FoldedText(text).words()) {
        if (Character.isDigit(word.charAt(0))) {
          numbers.add(word);
        } else {
          List<Holder> holders = index.getOrDefault(word, List.of());
          for (Holder holder : holders) {
            credit(
                holder,
                (headword && holder.inHead() ? HEAD_WEIGHT : 1) / Math.sqrt(holders.size()));
          }
        }
      }
    }
    for (String number : numbers) {
      for (Holder holder : index.getOrDefault(number, List.of())) {
        credit(holder, NUMBERS_WEIGHT / numbers.size());
      }
    }
  }

  private void credit(Holder holder, double weight) {
    scores[holder.entry()] += weight;
    scored.set(holder.entry());
  }
}
