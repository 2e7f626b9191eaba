package org.remblai.aligner.comparator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.remblai.common.value.Letters;

/**
 * The steps that text goes through before it is compared. They apply in the order of {@link Step}.
 */
public final class Normalising {
  /** One step. */
  public enum Step {
    DEHYPHENATE,
    ACCENTS,
    LOWERCASE,
    PUNCTUATION,
    SPACES,
    TRIM
  }

  public static final Normalising DEFAULT = new Normalising(List.of(Step.TRIM, Step.SPACES));

  private static final Pattern BROKEN_WORD =
      Pattern.compile("(?U)(?<=\\p{L})(?:[-\u2010¬]\\s++|\u00AD\\s*+)(?=\\p{L})");
  private static final Pattern PUNCTUATION = Pattern.compile("\\p{P}+");

  private final Step[] steps;

  public Normalising(Collection<Step> steps) {
    this.steps = steps.stream().distinct().sorted().toArray(Step[]::new);
  }

  public List<Step> steps() {
    return List.of(steps);
  }

  public String apply(JsonNode scalar) {
    // No step changes a run of digits.
    return scalar.isInt() && scalar.intValue() >= 0 ? scalar.asText() : apply(Scalars.text(scalar));
  }

  public String apply(String original) {
    String text = original;
    for (Step step : steps) {
      text =
          switch (step) {
            case DEHYPHENATE ->
                StringUtils.containsAny(text, "-\u2010¬\u00AD")
                    ? BROKEN_WORD.matcher(text).replaceAll("")
                    : text;
            case ACCENTS -> Letters.withoutAccents(text);
            case LOWERCASE -> text.toLowerCase(Locale.ROOT);
            case PUNCTUATION -> PUNCTUATION.matcher(text).replaceAll("");
            case SPACES -> singleSpaced(text);
            case TRIM -> trimmed(text);
          };
    }
    return text;
  }

  private static String singleSpaced(String text) {
    StringBuilder single = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      if (!isSpace(text.charAt(i))) {
        single.append(text.charAt(i));
      } else if (i == 0 || !isSpace(text.charAt(i - 1))) {
        single.append(' ');
      }
    }
    return single.toString();
  }

  private static String trimmed(String text) {
    int from = 0;
    int to = text.length();
    while (from < to && isSpace(text.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(text.charAt(to - 1))) {
      to--;
    }
    return text.substring(from, to);
  }

  /** Unlike {@link String#strip}, this counts the no-break spaces of French typography. */
  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
