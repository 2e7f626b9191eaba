package org.remblai.extractor.tagger.token;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Passage;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;
import org.remblai.common.value.Day;
import org.remblai.common.value.Printed;

/** A page as a sequence: runs of letters, runs of digits, and single marks or ideographs. */
public final class Tokens {
  /** How far the last entry is followed on to the next page. */
  public static final int OVERLEAF_LINES = 40;

  private static final char[] PLAIN = plainLetters();

  private final Spread spread;
  private final Cells cells;
  private final boolean byStacks;
  private final Passage passage;
  private final List<Spread.Row> rows;
  private final int[] from;
  private final int[] to;
  private final int[] line;
  private final int[] firstOfLine;
  private final int size;
  private final int own;
  private @Nullable List<Printed<Day>> days;

  /** These lines of a spread, in their order. */
  public Tokens(Spread spread, List<Spread.Row> rows) {
    this(spread, rows, new Cells(spread, rows), false, Passage.of(spread, ranges(rows)));
  }

  private Tokens(
      Spread spread, List<Spread.Row> rows, Cells cells, boolean byStacks, Passage passage) {
    this.byStacks = byStacks;
    this.spread = spread;
    this.cells = cells;
    this.rows = rows;
    this.passage = passage;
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

  public Cells cells() {
    return cells;
  }

  /**
   * The page itself with each stack of cells read from top to bottom, so that an address is whole
   * though other things are printed beside it.
   */
  public Tokens byStacks() {
    List<Spread.Row> ordered = new ArrayList<>(cells.byStacks(rows));
    ordered.removeIf(row -> row.range().from() >= spread.pageEnd());
    return new Tokens(spread, ordered, cells, true, Passage.of(spread, ranges(ordered)));
  }

  /**
   * Where some runs are in the spread, a range for each cell; empty if the lines are in their own
   * order.
   */
  public List<Range> cellRanges(List<Range> runs) {
    List<Range> ranges = new ArrayList<>();
    for (Range run : byStacks ? runs : List.<Range>of()) {
      for (int start = run.from(), end; start < run.to(); start = end) {
        end = Math.min(run.to(), first(line[start] + 1));
        ranges.add(passage.inSpread(characters(new Range(start, end))));
      }
    }
    return ranges;
  }

  /** A copy in which some tokens of one character are another character, or a space. */
  public Tokens with(Map<Integer, Character> changes) {
    char[] text = spread.text().toCharArray();
    changes.forEach((token, character) -> text[position(token)] = character);
    return new Tokens(spread, rows, cells, byStacks, Passage.of(new String(text), ranges(rows)));
  }

  private static List<Range> ranges(List<Spread.Row> rows) {
    return rows.stream().map(Spread.Row::range).toList();
  }

  /** The dates of the passage. */
  public List<Printed<Day>> days() {
    if (days == null) {
      days = Day.findAll(passage.text());
    }
    return days;
  }

  /** Where a token begins in the spread. */
  public int position(int token) {
    return passage.inSpread(new Range(from[token], to[token])).from();
  }

  /** The number of a token's line as it is printed, whatever the order of reading. */
  public int printedLine(int token) {
    int cell = cells.at(position(token));
    return cell == Cells.NONE ? line[token] : cells.get(cell).line();
  }

  /** The tokens that begin within some characters of the passage. */
  public Range run(Range characters) {
    return new Range(at(characters.from()), at(characters.to()));
  }

  public String text(Range run) {
    return run.length() <= 0 ? "" : characters(run).of(passage.text());
  }

  /**
   * Widens runs that follow one another, each from the start of its line up to the line of the
   * next.
   */
  public List<Range> extents(List<Range> runs) {
    List<Range> extents = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      Range run = runs.get(i);
      int lineEnd = first(line(run.to() - 1) + 1);
      int next = i + 1 < runs.size() ? runs.get(i + 1).from() : lineEnd;
      int floor = i == 0 ? 0 : Math.min(run.from(), extents.get(i - 1).to());
      extents.add(
          new Range(
              Math.max(floor, first(line(run.from()))),
              Math.max(run.to(), next <= lineEnd ? next : first(line(next)))));
    }
    return extents;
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

  public int lines() {
    return rows.size();
  }

  /** The first token of a line; for the line after the last, the size. */
  public int first(int row) {
    return firstOfLine[row];
  }

  public Spread.Row row(int row) {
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
