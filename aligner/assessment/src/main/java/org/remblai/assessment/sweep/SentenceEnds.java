package org.remblai.assessment.sweep;

import java.util.Locale;
import java.util.Set;

/** Tells where sentences end. */
final class SentenceEnds {
  /** After these a sentence always goes on. */
  private static final Set<String> LEADING =
      Set.of(
          "e.g", "i.e", "eg", "ie", "cf", "vs", "viz", "mr", "mrs", "mm", "mme", "mmes", "mlle",
          "dr", "prof", "c.-à-d", "c-à-d", "p.ex", "ex", "resp", "incl", "excl", "approx", "env");

  /**
   * These are also words, or may close a sentence, so they are abbreviations only before a number.
   */
  private static final Set<String> NUMBERING =
      Set.of(
          "art", "arts", "no", "nos", "nr", "p", "pp", "fig", "figs", "eq", "eqs", "sec", "sect",
          "chap", "ch", "vol", "para", "par", "al", "ann", "ref", "réf", "rev", "ver", "min", "max",
          "tab", "ord", "déc", "décr", "janv", "févr", "avr", "juill", "sept", "oct", "nov", "jan",
          "feb", "aug", "sep", "dec", "etc", "suiv", "lo", "reg", "dir");

  /** After these, as after an initial, only a word such as "The" opens a sentence. */
  private static final Set<String> NAMING =
      Set.of("inc", "ltd", "co", "corp", "st", "ste", "jr", "dept", "cie", "me");

  private static final String CLOSERS = "\"')]’”»*_";
  private static final int LONGEST_WORD = 30;

  private final Prose prose;
  private final String text;

  SentenceEnds(Prose prose) {
    this.prose = prose;
    text = prose.text();
  }

  /**
   * Where the sentence ends, if the character at {@code mark} ends it before {@code limit}; else
   * -1.
   */
  int endAt(int mark, int limit) {
    char c = text.charAt(mark);
    if (c != '.' && c != '!' && c != '?' && c != '…') {
      return -1;
    }
    int end = mark + 1;
    while (end < limit && (CLOSERS.indexOf(text.charAt(end)) >= 0 || text.startsWith(" »", end))) {
      end++;
    }
    int next = skipSpace(end, limit);
    return next > end && next < limit && (c == '.' ? fullStop(mark, end, next) : opens(next))
        ? end
        : -1;
  }

  /** The first position from here that is not white space. */
  int skipSpace(int from, int limit) {
    int at = from;
    while (at < limit && text.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }

  /**
   * Whether a word such as "The" or "Les" stands here, which has a capital only to open a sentence.
   */
  boolean hasOpener(int at) {
    String word = wordAt(at);
    return text.startsWith("L'", at)
        || text.startsWith("L’", at)
        || (word.length() > 1
            && Character.isUpperCase(word.charAt(0))
            && Character.isLowerCase(word.charAt(1))
            && Languages.isFunctionWord(word.toLowerCase(Locale.ROOT)));
  }

  /** The letters from here on. */
  String wordAt(int at) {
    int end = at;
    while (end < text.length() && end - at < LONGEST_WORD && Character.isLetter(text.charAt(end))) {
      end++;
    }
    return text.substring(at, end);
  }

  /** The letters that end here, with the dots and hyphens among them, in lower case. */
  String wordBefore(int end) {
    int start = end;
    while (start > 0
        && end - start < LONGEST_WORD
        && (Character.isLetter(text.charAt(start - 1))
            || ".-".indexOf(text.charAt(start - 1)) >= 0)) {
      start--;
    }
    return text.substring(start, end).toLowerCase(Locale.ROOT);
  }

  private boolean fullStop(int mark, int end, int next) {
    String word = wordBefore(mark);
    if (LEADING.contains(word)) {
      return false;
    }
    boolean typed =
        text.charAt(end) == ' '
            && prose.wideSpaceAt(end)
            && Character.isLetterOrDigit(text.charAt(next));
    int before = mark - word.length() - 1;
    boolean alone =
        before < 0 || text.charAt(before) <= ' ' || "('’".indexOf(text.charAt(before)) >= 0;
    boolean initials =
        alone
            && (word.length() == 1 || (word.length() > 2 && word.charAt(word.length() - 2) == '.'));
    if (end == mark + 1 && (initials || NAMING.contains(word))) {
      // "M. Le Goff" has an opener.
      return typed
          || (!word.equals("m")
              && (hasOpener(next) || text.startsWith("A ", next) || text.startsWith("An ", next)));
    }
    if (end == mark + 1 && NUMBERING.contains(word) && isReference(next)) {
      return false;
    }
    // Typists put two spaces between sentences, and only that shows one that starts in lower case.
    return opens(next) || (typed && !word.endsWith(".") && !NUMBERING.contains(word));
  }

  /** A number, or the letter or Roman numeral of one, as in "art. L. 112-3". */
  private boolean isReference(int at) {
    String word = wordAt(at);
    int after = at + word.length();
    return word.isEmpty()
        || word.matches("[IVX]+")
        || (word.length() <= 2
            && after < text.length()
            && (Character.isDigit(text.charAt(after)) || ".*".indexOf(text.charAt(after)) >= 0));
  }

  private boolean opens(int at) {
    int first = text.codePointAt(at);
    return !Character.isLowerCase(first) && ".,;:)]".indexOf(first) < 0;
  }
}
