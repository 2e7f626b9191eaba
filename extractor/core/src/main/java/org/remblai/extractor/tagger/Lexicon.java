package org.remblai.extractor.tagger;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.remblai.aligner.distance.Levenshtein;

/**
 * The values that a field had in the truth. Where the same ones come back, as a shop's address
 * does, they mend a reading that is all but one of them. Digits are never changed.
 */
final class Lexicon {
  /** A value may be one edit from a known one for every so many letters. */
  private static final int LETTERS_AN_EDIT = 12;

  private static final int END = 6;

  private record Known(String text, String bare, int count) {}

  private final Map<String, Integer> values;

  /**
   * Each value under its first letters and under its last, since a near miss keeps one or the
   * other.
   */
  private final Map<String, List<Known>> byEnd = new HashMap<>();

  Lexicon(Map<String, Integer> values) {
    this.values = values;
    new TreeMap<>(values)
        .forEach(
            (text, count) -> {
              Known known = new Known(text, bare(text), count);
              ends(known.bare())
                  .forEach(
                      end -> byEnd.computeIfAbsent(end, unused -> new ArrayList<>()).add(known));
            });
  }

  String mend(String text) {
    return values.containsKey(text) ? text : nearest(bare(text)).orElse(text);
  }

  private Optional<String> nearest(String bare) {
    int[] letters = bare.chars().toArray();
    int least = letters.length / LETTERS_AN_EDIT;
    Known best = null;
    for (String end : ends(bare)) {
      for (Known known : byEnd.getOrDefault(end, List.of())) {
        int distance =
            Math.abs(known.bare().length() - letters.length) > least
                ? Integer.MAX_VALUE
                : Levenshtein.distance(letters, known.bare().chars().toArray());
        if ((distance < least
                || (distance == least && (best == null || known.count() > best.count())))
            && Arrays.equals(digits(bare), digits(known.bare()))) {
          least = distance;
          best = known;
        }
      }
    }
    return Optional.ofNullable(best).map(Known::text);
  }

  private static List<String> ends(String bare) {
    return bare.length() < END
        ? List.of()
        : List.of("^" + bare.substring(0, END), bare.substring(bare.length() - END) + "$");
  }

  private static int[] digits(String text) {
    return text.chars().filter(Character::isDigit).toArray();
  }

  private static String bare(String text) {
    return text.replace(" ", "");
  }
}
