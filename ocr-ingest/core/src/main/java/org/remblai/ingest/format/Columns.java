package org.remblai.ingest.format;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Box;
import org.remblai.common.page.TypeStyle;

/**
 * Parts columns that a PDF draws row by row. A gutter is a strip that several lines in a row leave
 * free, with running text on both sides; the gaps of a table, which have figures or single words on
 * one side, are no gutter, so its rows stay whole.
 *
 * <p>Its result is a PDF's file order, by which taggers know the pages that they learnt from. So it
 * must not change: better rules belong in the layout, which follows it.
 */
final class Columns {
  private static final int FEWEST_ROWS = 2;
  private static final int MOST_CUTS = 12;
  private static final int MOST_GUTTERS = 200;

  /** A word and where it stands. */
  record Token(String text, Box box, TypeStyle style) {}

  /** The lines {@code [from, to)}, as they fall on either side of a gutter. */
  private record Cut(int from, int to, List<List<Token>> left, List<List<Token>> right) {}

  private final List<List<Token>> ordered = new ArrayList<>();
  private int cuts;

  private Columns() {}

  static List<List<Token>> untangle(List<List<Token>> lines) {
    Columns columns = new Columns();
    columns.add(lines);
    return columns.ordered;
  }

  private void add(List<List<Token>> lines) {
    Cut cut = cuts < MOST_CUTS ? longestCut(lines) : null;
    if (cut == null) {
      ordered.addAll(lines);
      return;
    }
    cuts++;
    add(lines.subList(0, cut.from()));
    add(cut.left());
    add(cut.right());
    add(lines.subList(cut.to(), lines.size()));
  }

  private static @Nullable Cut longestCut(List<List<Token>> lines) {
    Cut best = null;
    for (int gutter : gutters(lines)) {
      for (int from = 0; from < lines.size(); ) {
        int to = from;
        while (to < lines.size()
            && leavesFree(lines.get(to), gutter)
            && (to == from || isClose(lines.get(to - 1), lines.get(to)))) {
          to++;
        }
        if (best == null || to - from > best.to() - best.from()) {
          Cut cut = cut(lines, from, to, gutter);
          best = cut == null ? best : cut;
        }
        from = Math.max(to, from + 1);
      }
    }
    return best;
  }

  /** Where a column may start: at a word that opens a line or follows a gap of one em. */
  private static List<Integer> gutters(List<List<Token>> lines) {
    Set<Integer> starts = new LinkedHashSet<>();
    for (List<Token> line : lines) {
      for (int i = 0; i < line.size(); i++) {
        Box box = line.get(i).box();
        if (i == 0 || box.x() - line.get(i - 1).box().right() >= box.height()) {
          starts.add(box.x());
        }
      }
    }
    return starts.stream().limit(MOST_GUTTERS).sorted().toList();
  }

  private static boolean leavesFree(List<Token> line, int gutter) {
    return line.stream()
        .map(Token::box)
        .noneMatch(box -> box.x() < gutter && box.right() > gutter - 0.8 * box.height());
  }

  /** A footer, far below, belongs to neither column. */
  private static boolean isClose(List<Token> above, List<Token> below) {
    Box box = above.get(0).box();
    return below.get(0).box().y() - box.bottom() < 3L * box.height();
  }

  private static @Nullable Cut cut(List<List<Token>> lines, int from, int to, int gutter) {
    List<List<Token>> left = new ArrayList<>();
    List<List<Token>> right = new ArrayList<>();
    int returns = 0;
    boolean onRight = false;
    for (List<Token> line : lines.subList(from, to)) {
      List<Token> before = line.stream().filter(token -> token.box().x() < gutter).toList();
      List<Token> after = line.stream().filter(token -> token.box().x() >= gutter).toList();
      if (!before.isEmpty()) {
        left.add(before);
        returns += onRight ? 1 : 0;
      }
      if (!after.isEmpty()) {
        right.add(after);
      }
      onRight = !after.isEmpty();
    }
    boolean mixed = returns >= Math.max(1, Math.min(left.size(), right.size()) / 2);
    return mixed && isRunningText(left) && isRunningText(right)
        ? new Cut(from, to, left, right)
        : null;
  }

  private static boolean isRunningText(List<List<Token>> lines) {
    long wordy = lines.stream().filter(Columns::isWordy).count();
    return wordy >= FEWEST_ROWS && 2 * wordy > lines.size();
  }

  /** Three words or more, which outnumber the figures. */
  private static boolean isWordy(List<Token> line) {
    long words =
        line.stream().filter(token -> token.text().chars().anyMatch(Character::isLetter)).count();
    return words >= 3 && 3 * words >= 2L * line.size();
  }
}
