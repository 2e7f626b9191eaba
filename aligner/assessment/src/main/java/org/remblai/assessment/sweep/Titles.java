package org.remblai.assessment.sweep;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.statement.Verbs;

/** Tells headings from the lines of paragraphs. */
final class Titles {
  private static final int LONGEST = 140;
  private static final int FEW_WORDS = 8;

  private static final String SEPARATOR = "(?: ?[-–—:.]){1,2}";
  private static final Pattern NAMED =
      Pattern.compile(
          "((?iu:article|art\\.|(?:sous-|sub)?section|chap(?:itre|ter)|tit[rl]e|part(?:ie)?|livre|annexe?|appendix|paragraphe?|clause|§)"
              + " ?(?:(?:L\\.?O|[LRDA])\\.?\\*? ?)?(?:\\d+(?:[-.]\\d+){0,8}(?:er|re|[a-z])?|[IVXLC]+(?:er|re)?|[A-Z](?:\\.\\d+){0,8}|(?i:premier|unique|préliminaire))"
              + "(?: (?:bis|ter|quater))?)(?:(?:"
              + SEPARATOR
              + ")?$|"
              + SEPARATOR
              + " | (?=\\p{Lu}\\p{Ll}|\\p{Lu}\\p{Lu}+\\b(?<!MUST|SHALL|SHOULD|MAY)|L['’]))");
  private static final Pattern NUMBERED =
      Pattern.compile(
          "(\\d{1,3}(?:\\.\\d{1,3}){0,8}|[IVX]{1,6}(?=\\.)|[A-Z](?:\\.\\d{1,3}){1,8})(?:"
              + SEPARATOR
              + ")? (?![\\p{Ll}=+*/<>])");
  private static final Pattern HASHES = Pattern.compile("#{1,6} ");
  private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}'’]*");

  /**
   * The number that opens a line, as in "4.2." or "Article 3".
   *
   * @param end where the rest of the line starts
   * @param certain whether no list numbers its items so
   */
  record Label(String section, int end, boolean certain) {}

  private final String text;
  private final SentenceEnds stops;
  private final Verbs verbs;

  Titles(String text, SentenceEnds stops, Verbs verbs) {
    this.text = text;
    this.stops = stops;
    this.verbs = verbs;
  }

  /**
   * The section that a Markdown heading opens: its number, or else its title; null for other lines.
   */
  @Nullable String marked(Prose.Row row) {
    Matcher hashes = HASHES.matcher(text).region(row.from(), row.to());
    if (!hashes.lookingAt()) {
      return null;
    }
    Label label = label(hashes.end(), row.to());
    return label == null ? text.substring(hashes.end(), row.to()) : label.section();
  }

  @Nullable Label label(int from, int to) {
    Matcher numbered = NUMBERED.matcher(text).region(from, to);
    if (numbered.lookingAt()) {
      return new Label(numbered.group(1), numbered.end(), numbered.group(1).contains("."));
    }
    Matcher named = NAMED.matcher(text).region(from, to);
    return named.lookingAt() ? new Label(named.group(1), named.end(), true) : null;
  }

  /**
   * Whether what follows a label, in a paragraph of its own, is a title and no sentence.
   *
   * @param heads whether it stands as headings do, and not as a numbered requirement: its label is
   *     a word, or text with no label comes next
   */
  boolean titlesSection(int from, int to, boolean heads) {
    if (to - from > LONGEST || ",;:".indexOf(text.charAt(to - 1)) >= 0) {
      return false;
    }
    String line = text.substring(from, to);
    return verbs.in(line).isEmpty()
        ? (!line.endsWith(".") || words(line).size() < FEW_WORDS) && !line.contains(". ")
        : !line.endsWith(".")
            && (isCapitalised(line)
                || (heads && words(line).size() <= FEW_WORDS && !line.startsWith("The ")));
  }

  /** Whether a line with no number, in a paragraph of its own, is a title. */
  boolean standsAsTitle(int from, int to) {
    if (to - from > LONGEST
        || !Character.isLetterOrDigit(text.charAt(to - 1))
        || !Character.isUpperCase(text.charAt(from))) {
      return false;
    }
    String line = text.substring(from, to);
    return isCapitalised(line) || (words(line).size() <= FEW_WORDS && verbs.in(line).isEmpty());
  }

  /** Whether the rest of a line is a title, though the next line follows with no blank between. */
  boolean isGlued(int from, Prose.Row row, Prose.Row next) {
    if (Character.isLowerCase(text.charAt(next.from()))
        || !standsAsTitle(from, row.to())
        || Languages.isFunctionWord(stops.wordBefore(row.to()))) {
      return false;
    }
    String line = text.substring(from, row.to());
    String below = stops.wordAt(next.from());
    // A wrapped line is full: the next word would not have fitted on it.
    boolean unfilled = row.to() - row.from() + below.length() + 4 < next.to() - next.from();
    return stops.hasOpener(next.from())
        || (unfilled
            && (isCapitalised(line) || words(line).size() <= FEW_WORDS / 2)
            && verbs.in(line).isEmpty()
            && verbs.in(below).isEmpty());
  }

  /** In capitals, or with a capital to each word that is not a small one. */
  private boolean isCapitalised(String line) {
    return words(line).stream()
        .allMatch(
            word ->
                Character.isUpperCase(word.charAt(0))
                    || word.length() == 1
                    || (Languages.isFunctionWord(word) && verbs.in(word).isEmpty()));
  }

  private static List<String> words(String line) {
    return WORD.matcher(line).results().map(MatchResult::group).toList();
  }
}
