package org.remblai.common.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps with a word that is not among those allowed. */
public final class Spelling {
  private Spelling() {}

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
