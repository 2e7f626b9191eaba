package org.remblai.aligner.comparator;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LongestCommonSubsequence;

/**
 * The token set ratio of FuzzyWuzzy and RapidFuzz, with punctuation read as space. The shared
 * words, sorted, are compared with each side's words, and the two sides with each other; the best
 * counts.
 */
public final class TokenSet {
  private static final Pattern WORD = Pattern.compile("(?U)[^\\s\\p{P}]+");
  private static final LongestCommonSubsequence COMMON = new LongestCommonSubsequence();

  private TokenSet() {}

  /** The words of a text, in order. */
  public static List<String> words(String text) {
    return WORD.matcher(text).results().map(word -> word.group()).toList();
  }

  static double similarity(String a, String b) {
    Set<String> onlyA = new TreeSet<>(words(a));
    Set<String> onlyB = new TreeSet<>(words(b));
    if (onlyA.isEmpty() || onlyB.isEmpty()) {
      return onlyA.equals(onlyB) ? 1 : 0;
    }
    Set<String> both = new TreeSet<>(onlyA);
    both.retainAll(onlyB);
    onlyA.removeAll(both);
    onlyB.removeAll(both);
    if (onlyA.isEmpty() || onlyB.isEmpty()) {
      return 1;
    }
    String restA = String.join(" ", onlyA);
    String restB = String.join(" ", onlyB);
    int shared = String.join(" ", both).length();
    int lead = shared == 0 ? 0 : shared + 1;
    double sides =
        2.0 * (lead + COMMON.apply(restA, restB)) / (2 * lead + restA.length() + restB.length());
    return Math.max(
        sides, 2.0 * shared / (shared + lead + Math.min(restA.length(), restB.length())));
  }
}
