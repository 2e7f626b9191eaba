package org.remblai.aligner.finding;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.comparator.TokenSet;

/** Tells whether two texts say the same in different forms. Their numbers must be the same. */
final class Form {
  private static final Normalising CASE = new Normalising(List.of(Normalising.Step.LOWERCASE));
  private static final Normalising CASE_AND_ACCENTS =
      new Normalising(List.of(Normalising.Step.LOWERCASE, Normalising.Step.ACCENTS));
  private static final Pattern NUMBER = Pattern.compile("(?<![\\p{L}\\d])-\\d+|\\d+");
  private static final Pattern APPOSITION = Pattern.compile("[,;:]\\s| [-–—] | \\(");
  private static final int MOST_APPOSITIONS = 8;

  private Form() {}

  /** How the two differ; null if in more than form. */
  static @Nullable String between(String truth, String prediction) {
    if (!numbers(truth).equals(numbers(prediction))) {
      return null;
    }
    if (CASE.apply(truth).equals(CASE.apply(prediction))) {
      return "case";
    }
    if (CASE_AND_ACCENTS.apply(truth).equals(CASE_AND_ACCENTS.apply(prediction))) {
      return "accents";
    }
    if (joined(truth).isEmpty()) {
      return null;
    }
    if (joined(truth).equals(joined(prediction))) {
      return "punctuation or spacing";
    }
    if (sorted(truth).equals(sorted(prediction))) {
      return "word order";
    }
    return heads(prediction).contains(sorted(truth)) ? "added words, such as a role" : null;
  }

  /** Keys of which two texts share one, if they differ in form only. */
  static Set<String> keys(String text) {
    Set<String> keys = new LinkedHashSet<>(List.of(joined(text), sorted(text)));
    keys.addAll(heads(text));
    return keys;
  }

  /** The words before each comma or the like: what is left without a role. */
  private static List<String> heads(String text) {
    return APPOSITION
        .matcher(text)
        .results()
        .limit(MOST_APPOSITIONS)
        .map(mark -> sorted(text.substring(0, mark.start())))
        .toList();
  }

  private static String joined(String text) {
    return String.join("", TokenSet.words(CASE_AND_ACCENTS.apply(text)));
  }

  private static String sorted(String text) {
    return TokenSet.words(CASE_AND_ACCENTS.apply(text)).stream()
        .sorted()
        .collect(Collectors.joining(" "));
  }

  private static List<String> numbers(String text) {
    return NUMBER.matcher(text).results().map(number -> number.group()).toList();
  }
}
