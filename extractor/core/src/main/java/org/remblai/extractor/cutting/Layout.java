package org.remblai.extractor.cutting;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.remblai.common.page.Box;

/** A way in which print shows where entries begin. */
enum Layout {
  /** Whichever of the others agrees best with the punctuation, or else the punctuation alone. */
  AUTO,
  /** An entry begins at the margin, and its further lines are indented. */
  HANGING,
  /** An entry's first line is indented. */
  INDENTED,
  /** An entry is a block of the OCR, or follows a blank line. */
  BLOCKS,
  /** An entry begins with a headword and a dash. */
  HEADWORDS,
  /** Each line is an entry. */
  LINES;

  private static final double AGREEMENT = 0.7;
  private static final int NEIGHBOURS = 12;
  private static final Pattern OPENING = Pattern.compile("(?:\\d{1,4}[.)] |[*•\"«(\\[] ?)?[\\p{Lu}\\p{Lo}]");
  private static final Pattern HEADWORD =
      Pattern.compile("[\\p{Lu}\\p{Lo}][^\\d—–:]{0,120}?[.)]\\s?[—–]");

  /** The lines that begin an entry. */
  BitSet starts(Body body) {
    if (this == AUTO) {
      boolean list = where(body, line -> body.begins(line, OPENING)).cardinality() >= AGREEMENT * body.size();
      BitSet punctuated = where(body, line -> followsAnEnd(body, line, list));
      return Stream.of(HANGING, INDENTED, BLOCKS, HEADWORDS)
          .map(layout -> layout.starts(body))
          .filter(starts -> agreement(starts, punctuated) >= AGREEMENT)
          .max(Comparator.comparingDouble(starts -> agreement(starts, punctuated)))
          .orElse(punctuated);
    }
    return where(
        body,
        line ->
            (this == HEADWORDS || !body.isJoined(line))
                && switch (this) {
                  case HANGING -> !isIndented(body, line);
                  case INDENTED -> isIndented(body, line);
                  case BLOCKS -> body.layout(line).opensBlock();
                  case HEADWORDS -> body.begins(line, HEADWORD);
                  default -> true;
                });
  }

  static BitSet where(Body body, Predicate<Integer> test) {
    BitSet lines = new BitSet();
    IntStream.range(0, body.size()).filter(test::test).forEach(lines::set);
    return lines;
  }

  /**
   * A capital, after a line that is closed by a stop or a number, or that is short of the others.
   *
   * @param list whether most lines open with a capital, so that a line needs nothing to close it
   */
  private static boolean followsAnEnd(Body body, int line, boolean list) {
    if (!body.begins(line, OPENING)) {
      return false;
    }
    if (line == 0) {
      return true;
    }
    String above = body.text(line - 1);
    char last = above.charAt(above.length() - 1);
    return ".!?。".indexOf(last) >= 0
        || Character.isDigit(last)
        || (",;:-—–(".indexOf(last) < 0 && (list || 3 * above.length() < 2 * body.measure()));
  }

  /** By its spaces or, in a layout, against the leftmost of the nearby lines of its column. */
  private static boolean isIndented(Body body, int line) {
    List<Box> own = body.layout(line).boxes();
    int leastIndent = Integer.MAX_VALUE;
    int margin = Integer.MAX_VALUE;
    for (int near = Math.max(0, line - NEIGHBOURS);
        near < Math.min(body.size(), line + NEIGHBOURS);
        near++) {
      leastIndent = Math.min(leastIndent, body.layout(near).indent());
      for (Box box : body.layout(near).boxes()) {
        if (!own.isEmpty() && own.get(0).x() - box.x() < 4 * own.get(0).height()) {
          margin = Math.min(margin, box.x());
        }
      }
    }
    return own.isEmpty()
        ? body.layout(line).indent() > leastIndent
        : own.get(0).x() - margin > own.get(0).height() / 2;
  }

  /** Dice's coefficient. */
  private static double agreement(BitSet starts, BitSet punctuated) {
    BitSet both = (BitSet) starts.clone();
    both.and(punctuated);
    return 2.0 * both.cardinality() / Math.max(1, starts.cardinality() + punctuated.cardinality());
  }
}
