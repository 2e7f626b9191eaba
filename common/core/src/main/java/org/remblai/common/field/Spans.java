package org.remblai.common.field;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.remblai.common.passage.Range;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Day;
import org.remblai.common.value.Digits;
import org.remblai.common.value.Printed;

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

  /** Each whole amount, and the runs of digits of any that has no sign. */
  static List<Range> ofIntegers(String text) {
    List<Range> spans = new ArrayList<>();
    for (Printed<Amount> amount : Amount.findAll(text)) {
      int from = amount.range().from();
      BigDecimal value = amount.value().value();
      if (value.scale() <= 0 || value.signum() < 0) {
        spans.add(amount.range());
      }
      if (value.signum() >= 0) {
        Digits.runs(amount.range().of(text))
            .forEach(run -> spans.add(new Range(from + run.from(), from + run.to())));
      }
    }
    return spans;
  }

  /**
   * Each amount, then its other readings that a space allows. A field of amounts is what tells that
   * "(30)" and "30-" are negative.
   */
  static List<Range> ofAmounts(String text) {
    List<Range> spans = new ArrayList<>();
    Range likeliest = new Range(0, 0);
    for (Printed<Amount> amount : Amount.findAllReadings(text)) {
      Range range = amount.range();
      if (!range.overlaps(likeliest)) {
        likeliest = range;
        spans.add(range);
      } else if (range.to() > likeliest.to() && !StringUtils.containsWhitespace(range.of(text))) {
        spans.add(spans.size() - 1, range);
      } else if (range.contains(likeliest) || likeliest.of(text).contains(" ")) {
        spans.add(range);
      }
    }
    return spans;
  }

  /** Each date. Eight digits may be a date, but come last, as they are more often a reference. */
  static List<Range> ofDays(String text) {
    return Day.findAll(text).stream()
        .map(Printed::range)
        .sorted(Comparator.comparing(range -> StringUtils.isNumeric(range.of(text))))
        .toList();
  }

  /** Each piece of a text, then runs of pieces, then parts of pieces. */
  static List<Range> ofText(String text) {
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
