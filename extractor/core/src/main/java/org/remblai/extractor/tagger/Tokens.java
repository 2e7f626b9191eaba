package org.remblai.extractor.tagger;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import org.remblai.common.passage.Passage;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;

/** A page as a sequence: runs of letters, runs of digits, and single marks or ideographs. */
public final class Tokens {
  /** How far the last entry is followed on to the next page. */
  static final int OVERLEAF_LINES = 40;

  private static final char[] PLAIN = plainLetters();

  private final Passage passage;
  private final List<Spread.Row> rows;
  private final int[] from;
  private final int[] to;
  private final int[] line;
  private final int[] firstOfLine;
  private final int size;
  private final int own;

  Tokens(Spread spread, List<Spread.Row> rows) {
    this.rows = rows;
    passage = Passage.of(spread, rows.stream().map(Spread.Row::range).toList());
    String text = passage.text();
    from = new int[text.length()];
    to = new int[text.length()];
    line = new int[text.length()];
    firstOfLine = new int[rows.size() + 1];
    int count = 0;
    int onPage = 0;
    int at = 0;
    for (int row = 0; row < rows.size(); row++, at++) {
      firstOfLine[row] = count;
      for (int end = at + rows.get(row).range().length(); at < end; ) {
        int start = at;
        at = tokenEnd(text, at, end);
        if (text.charAt(start) != ' ') {
          from[count] = start;
          to[count] = at;
          line[count++] = row;
        }
      }
      onPage = rows.get(row).range().from() < spread.pageEnd() ? count : onPage;
    }
    firstOfLine[rows.size()] = count;
    size = count;
    own = onPage;
  }

  /** A character in lower case and without its accent, which OCR is the first to lose. */
  public static char plain(char c) {
    return c < PLAIN.length ? PLAIN[c] : Character.toLowerCase(c);
  }

  public Passage passage() {
    return passage;
  }

  public int size() {
    return size;
  }

  /** How many are on the page itself; the others are overleaf. */
  public int own() {
    return own;
  }

  public int from(int token) {
    return from[token];
  }

  public int to(int token) {
    return to[token];
  }

  public int line(int token) {
    return line[token];
  }

  /** The characters of the passage that a run of tokens covers. */
  public Range characters(Range run) {
    return new Range(from[run.from()], to[run.to() - 1]);
  }

  /** The first token that begins at or after a character of the passage. */
  public int at(int character) {
    int found = Arrays.binarySearch(from, 0, size, character);
    return found < 0 ? -found - 1 : found;
  }

  int lines() {
    return rows.size();
  }

  /** The first token of a line; for the line after the last, the size. */
  int first(int row) {
    return firstOfLine[row];
  }

  Spread.Row row(int row) {
    return rows.get(row);
  }

  private static int tokenEnd(String text, int start, int end) {
    int first = text.codePointAt(start);
    boolean digits = Character.isDigit(first);
    boolean letters = isOfWord(first);
    int at = start + Character.charCount(first);
    while (at < end) {
      int next = text.codePointAt(at);
      if (!(digits ? Character.isDigit(next) : letters && isOfWord(next))) {
        break;
      }
      at += Character.charCount(next);
    }
    return at;
  }

  /** Scripts that write no spaces are read a character at a time. */
  private static boolean isOfWord(int c) {
    if (c < 0x300) {
      return Character.isLetter(c);
    }
    int type = Character.getType(c);
    return switch (Character.UnicodeScript.of(c)) {
      case HAN, HIRAGANA, KATAKANA, THAI, LAO, KHMER, MYANMAR -> false;
      default ->
          Character.isLetter(c)
              || type == Character.NON_SPACING_MARK
              || type == Character.COMBINING_SPACING_MARK;
    };
  }

  private static char[] plainLetters() {
    char[] plain = new char[0x500];
    for (char c = 0; c < plain.length; c++) {
      plain[c] =
          Character.toLowerCase(
              Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFD).charAt(0));
    }
    return plain;
  }
}
