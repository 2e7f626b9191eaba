package org.remblai.extractor.tagger.rule;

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
public final class Lexicon {
  private record Known(String text, String bare, int count) {}

  private final Map<String, Integer> values;
  private final int lettersAnEdit;

  /**
   * Each value under its first letters and under its last, since a near miss keeps one or the
   * other.
   */
  private final Map<String, List<Known>> byEnd = new HashMap<>();

  public Lexicon(KnownValues known) {
    values = known.values();
    lettersAnEdit = known.lettersAnEdit();
    new TreeMap<>(values).forEach((text, count) -> add(new Known(text, bare(text), count)));
    new TreeMap<>(known.misreadings())
        .forEach((printed, text) -> add(new Known(text, bare(printed), 0)));
  }

  public boolean has(String text) {
    return values.containsKey(text);
  }

  public String mend(String text) {
    return has(text) ? text : nearest(bare(text)).orElse(text);
  }

  private void add(Known known) {
    ends(known.bare())
        .forEach(end -> byEnd.computeIfAbsent(end, unused -> new ArrayList<>()).add(known));
  }

  private Optional<String> nearest(String bare) {
    int[] letters = bare.chars().toArray();
    int least = letters.length / lettersAnEdit;
    Known best = null;
    for (String end : ends(bare)) {
      for (Known known : byEnd.getOrDefault(end, List.of())) {
        int distance =
            Math.abs(known.bare().length() - letters.length) > least
                ? Integer.MAX_VALUE
                : Levenshtein.distance(letters, known.bare().chars().toArray());
        if ((distance < least
                || (distance == least && (best == null || known.count() > best.count())))
            && haveSameDigits(bare, known.bare())) {
          least = distance;
          best = known;
        }
      }
    }
    return Optional.ofNullable(best).map(Known::text);
  }

  private List<String> ends(String bare) {
    int end = Math.max(2, lettersAnEdit / 2);
    return bare.length() < end
        ? List.of()
        : List.of("^" + bare.substring(0, end), bare.substring(bare.length() - end) + "$");
  }

  static boolean haveSameDigits(String one, String other) {
    return Arrays.equals(digits(one), digits(other));
  }

  private static int[] digits(String text) {
    return text.chars().filter(Character::isDigit).toArray();
  }

  private static String bare(String text) {
    return text.replace(" ", "");
  }
}
