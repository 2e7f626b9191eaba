package org.remblai.common.field;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.remblai.common.passage.Range;
import org.remblai.common.schema.Shape;
import org.remblai.common.value.Numerals;

/** The spans that a field may take when the task names none. */
final class Spans {
  private static final int LONGEST_RUN = 3;

  /** Commas and their like, dashes, line breaks and a final stop part the pieces of an entry. */
  private static final Pattern SEPARATOR =
      Pattern.compile("(?<!\\d)[,:]|[,:](?!\\d)|[;\\n、，]|\\.?\\s*[—–]| - |[.。]\\s*\\z");

  /** Within a piece: a sentence, a remark in brackets, and a number at either end. */
  private static final Pattern INNER =
      Pattern.compile("\\. (?=\\p{Lu})|[()\\[\\]]|(?<=^ ?\\d{1,6}) | (?=\\d[\\d.,]*$)");

  private Spans() {}

  /** Numbers for a number. For text: each piece, then runs of pieces, then parts of pieces. */
  static List<Range> of(Shape.Kind kind, String text) {
    if (kind != Shape.Kind.STRING) {
      Pattern numeral = kind == Shape.Kind.INTEGER ? Numerals.WHOLE : Numerals.AMOUNT;
      return numeral
          .matcher(text)
          .results()
          .map(match -> new Range(match.start(), match.end()))
          .toList();
    }
    List<Range> pieces = split(text, new Range(0, text.length()), SEPARATOR);
    List<Range> spans = new ArrayList<>();
    for (int run = 0; run < LONGEST_RUN; run++) {
      for (int first = 0; first + run < pieces.size(); first++) {
        spans.add(new Range(pieces.get(first).from(), pieces.get(first + run).to()));
      }
    }
    pieces.forEach(piece -> spans.addAll(split(text, piece, INNER)));
    return spans;
  }

  static Range trimmed(String text, Range range) {
    int from = range.from();
    int to = range.to();
    while (from < to && Character.isWhitespace(text.charAt(from))) {
      from++;
    }
    while (from < to && Character.isWhitespace(text.charAt(to - 1))) {
      to--;
    }
    return new Range(from, to);
  }

  private static List<Range> split(String text, Range range, Pattern separator) {
    List<Range> pieces = new ArrayList<>();
    Matcher next = separator.matcher(text).region(range.from(), range.to());
    int from = range.from();
    for (; next.find(); from = next.end()) {
      pieces.add(new Range(from, next.start()));
    }
    pieces.add(new Range(from, range.to()));
    pieces.removeIf(piece -> piece.of(text).codePoints().noneMatch(Character::isLetterOrDigit));
    return pieces;
  }
}
