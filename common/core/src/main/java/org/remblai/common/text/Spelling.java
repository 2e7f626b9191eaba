package org.remblai.common.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps with a word that is not among those allowed. */
public final class Spelling {
  private Spelling() {}

  /**
   * Whether two words differ only in case, accents or separators, and by a letter, or two if long.
   */
  public static boolean isSlip(String word, String other) {
    String a = plain(word);
    String b = plain(other);
    int length = Math.max(a.length(), b.length());
    return slips(a, b) <= (length < 3 ? 0 : length < 8 ? 1 : 2);
  }

  private static String plain(String word) {
    return StringUtils.stripAccents(word).toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
  }

  /** Two letters the wrong way round are one slip. */
  private static int slips(String a, String b) {
    int at = StringUtils.indexOfDifference(a, b);
    boolean swapped =
        at >= 0
            && at + 1 < a.length()
            && b.equals(a.substring(0, at) + a.charAt(at + 1) + a.charAt(at) + a.substring(at + 2));
    return swapped ? 1 : LevenshteinDistance.getDefaultInstance().apply(a, b);
  }

  /** A remedy to end a message with: the nearest allowed word, or all of them when none is near. */
  public static String suggest(String word, Collection<String> allowed) {
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    String typed = word.toLowerCase(Locale.ROOT);
    return allowed.stream()
        .min(Comparator.comparingInt(candidate -> distance.apply(typed, candidate)))
        .filter(nearest -> distance.apply(typed, nearest) <= Math.max(2, nearest.length() / 2))
        .map(nearest -> "did you mean \"" + nearest + "\"?")
        .orElseGet(() -> "use one of " + String.join(", ", allowed));
  }
}
