package org.remblai.assessment.sweep;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.remblai.common.page.CleanLine;
import org.remblai.common.page.CleanPage;
import org.remblai.common.page.Page;
import org.remblai.common.page.Span;
import org.remblai.common.passage.Range;

/**
 * A document as the sweep reads it: cleaned, with its page furniture and the bars of its margins
 * blanked. Positions are {@code String} indices into {@link #text}.
 */
final class Prose {
  /** A footer, a header or a page number that needs no repetition to be known. */
  private static final Pattern FURNITURE =
      Pattern.compile(
          ".*\\[Page \\d+]|(?:RFC \\d+|Internet-Draft) .* \\p{Lu}\\p{Ll}+ \\d{4}"
              + "|(?i:page) \\d+ ?(?:/|of|sur) ?\\d+|[-–—] ?\\d+ ?[-–—]");

  private static final int LONGEST_FURNITURE = 120;
  private static final Pattern FRONT_MATTER =
      Pattern.compile("---\\n[\\w-]+:(?s:.{0,10000}?)\\n---(?=\\n|\\z)");

  /**
   * A line that has a letter or a digit.
   *
   * @param apart whether a blank line, a rule or the start of a block precedes it
   * @param overleaf whether a page break precedes it, which may or may not part paragraphs
   */
  record Row(int from, int to, int indent, boolean apart, boolean overleaf) {}

  private final CleanPage clean;
  private final String text;
  private final List<Row> rows = new ArrayList<>();
  private final NavigableMap<Integer, Span> furniture = new TreeMap<>();

  /** The offsets of the original's characters that take two {@code char}s. */
  private final int[] wide;

  Prose(Page page) {
    clean = CleanPage.of(page);
    clean.asides().forEach(aside -> furniture.put(aside.span().start(), aside.span()));
    char[] chars = clean.text().toCharArray();
    Matcher front = FRONT_MATTER.matcher(clean.text());
    addRows(chars, front.lookingAt() ? front.end() : 0);
    text = new String(chars);
    wide = wide(page.text());
  }

  String text() {
    return text;
  }

  List<Row> rows() {
    return rows;
  }

  Span original(Range range) {
    return clean.original(range.from(), range.to());
  }

  /** Whether the original has more than one space at this space of the text. */
  boolean wideSpaceAt(int at) {
    Span space = clean.original(at, at + 1);
    return space.end() - space.start() > 1;
  }

  /** The page furniture that interrupts a span of the original. */
  List<Span> furnitureIn(Span span) {
    return List.copyOf(furniture.subMap(span.start(), span.end()).values());
  }

  /**
   * The original's own characters. A line break stands for any furniture, with the space round it.
   */
  String quote(Span span) {
    StringJoiner quote = new StringJoiner("\n");
    int from = span.start();
    for (Span gap : furnitureIn(span)) {
      String part = slice(from, gap.start()).strip();
      if (!part.isEmpty()) {
        quote.add(part);
      }
      from = gap.end();
    }
    return quote.add(slice(from, span.end()).strip()).toString();
  }

  private String slice(int start, int end) {
    return clean.page().text().substring(index(start), index(end));
  }

  private int index(int offset) {
    int found = Arrays.binarySearch(wide, offset);
    return offset + (found < 0 ? -found - 1 : found);
  }

  private static int[] wide(String original) {
    int[] offsets = new int[original.length() - original.codePointCount(0, original.length())];
    for (int i = 0, count = 0; count < offsets.length; i++) {
      if (Character.isSupplementaryCodePoint(original.codePointAt(i))) {
        offsets[count] = i - count;
        count++;
      }
    }
    return offsets;
  }

  private void addRows(char[] chars, int start) {
    List<CleanLine> lines = clean.lines();
    Matcher known = FURNITURE.matcher(clean.text());
    boolean ruled = false;
    boolean overleaf = false;
    for (int i = 0; i < lines.size(); i++) {
      CleanLine line = lines.get(i);
      overleaf |= i > 0 && lines.get(i - 1).sheet() != line.sheet();
      int from = line.start();
      // A table's row has a bar at both ends, and keeps them.
      for (;
          from < line.end()
              && (chars[from] == '>'
                  || chars[from] == ' '
                  || (chars[from] == '|' && chars[line.end() - 1] != '|'));
          from++) {
        chars[from] = ' ';
      }
      if (line.start() < start || !hasWord(chars, from, line.end())) {
        ruled |= line.start() < start || from == line.end() || line.end() - from > 2;
      } else if (isFurniture(known, lines, i)) {
        Span span = clean.original(line.start(), line.end());
        furniture.put(span.start(), span);
        Arrays.fill(chars, from, line.end(), ' ');
        overleaf = true;
      } else {
        boolean apart = ruled || line.opensBlock() || chars[from] == '|';
        rows.add(new Row(from, line.end(), line.indent(), apart, overleaf));
        ruled = false;
        overleaf = false;
      }
    }
  }

  private boolean isFurniture(Matcher known, List<CleanLine> lines, int at) {
    CleanLine line = lines.get(at);
    if (line.end() - line.start() > LONGEST_FURNITURE) {
      return false;
    }
    boolean top = at > 0 && lines.get(at - 1).sheet() != line.sheet();
    boolean foot =
        at + 1 < lines.size() ? lines.get(at + 1).sheet() != line.sheet() : line.sheet() > 0;
    // Cleaning knows a header by its repetition from three pages on.
    if ((top
            && clean.text(line).equals(clean.text(lines.get(0)))
            && !clean.text(line).endsWith("."))
        || ((top || foot)
            && line.opensBlock()
            && clean.text(line).matches("(?i:page )?\\d{1,4}"))) {
      return true;
    }
    char last = clean.text().charAt(line.end() - 1);
    return (Character.isDigit(last) || "]-–—".indexOf(last) >= 0)
        && known.region(line.start(), line.end()).matches();
  }

  private static boolean hasWord(char[] chars, int from, int to) {
    for (int i = from; i < to; i++) {
      if (Character.isLetterOrDigit(chars[i]) || Character.isSurrogate(chars[i])) {
        return true;
      }
    }
    return false;
  }
}
