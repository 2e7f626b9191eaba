package org.remblai.extractor.tagger.token;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Box;
import org.remblai.common.page.TableCell;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;

/**
 * The lines of a page, cut at each wide gap and between the cells of a table, with the neighbours
 * of each part. A plain text without columns has none.
 */
public final class Cells {
  public static final int NONE = -1;

  /** How many lines up a neighbour is looked for. */
  private static final int REACH = 12;

  /**
   * A part of a line.
   *
   * @param range in the spread
   * @param height that of its middling word, and at least 1
   */
  public record Cell(int line, Spread.Row row, Range range, Box box, int height) {
    public @Nullable TableCell inTable() {
      return row.layout().cellAt(range.from() - row.range().from());
    }
  }

  private final String text;
  private final List<Cell> cells = new ArrayList<>();
  private final int[] starts;
  private final int[] above;
  private final int[] below;

  Cells(Spread spread, List<Spread.Row> rows) {
    text = spread.text();
    NavigableMap<Integer, WordBoxes.Placed> words = WordBoxes.of(spread);
    for (int line = 0; !words.isEmpty() && line < rows.size(); line++) {
      Range range = rows.get(line).range();
      cut(line, rows.get(line), words.subMap(range.from(), range.to()).values());
    }
    starts = cells.stream().mapToInt(cell -> cell.range().from()).toArray();
    above = IntStream.range(0, size()).map(this::nearestAbove).toArray();
    below = new int[size()];
    Arrays.fill(below, NONE);
    for (int cell = size() - 1; cell >= 0; cell--) {
      if (above[cell] != NONE) {
        below[above[cell]] = cell;
      }
    }
  }

  public int size() {
    return cells.size();
  }

  public Cell get(int cell) {
    return cells.get(cell);
  }

  public String text(int cell) {
    return get(cell).range().of(text);
  }

  /** The cell that holds a character of the spread. */
  public int at(int position) {
    int found = Arrays.binarySearch(starts, position);
    int cell = found < 0 ? -found - 2 : found;
    return cell >= 0 && position < get(cell).range().to() ? cell : NONE;
  }

  public int above(int cell) {
    return cell == NONE ? NONE : above[cell];
  }

  public int below(int cell) {
    return cell == NONE ? NONE : below[cell];
  }

  public int left(int cell) {
    return cell > 0 && get(cell - 1).line() == get(cell).line() ? cell - 1 : NONE;
  }

  public int right(int cell) {
    return cell != NONE && cell + 1 < size() && get(cell + 1).line() == get(cell).line()
        ? cell + 1
        : NONE;
  }

  /** A bit each for whether two cells have the same left edge, right edge and middle. */
  public int alignment(int cell, int other) {
    Box one = get(cell).box();
    Box two = get(other).box();
    int slack = get(cell).height() / 2;
    return (Math.abs(one.x() - two.x()) <= slack ? 1 : 0)
        + (Math.abs(one.right() - two.right()) <= slack ? 2 : 0)
        + (Math.abs(one.x() + one.right() - two.x() - two.right()) <= 2 * slack ? 4 : 0);
  }

  /** Whether a cell follows closely under the one above, as the lines of an address do. */
  public boolean isStacked(int cell) {
    int upper = above[cell];
    return upper != NONE
        && below[upper] == cell
        && alignment(cell, upper) != 0
        && get(cell).box().y() - get(upper).box().bottom() <= 5 * get(cell).height() / 2;
  }

  /** The cells as lines, each stack from top to bottom before what stands beside it. */
  List<Spread.Row> byStacks(List<Spread.Row> rows) {
    List<Spread.Row> ordered = new ArrayList<>();
    for (int line = 0, top = 0; line < rows.size(); line++) {
      if (top == size() || get(top).line() != line) {
        ordered.add(rows.get(line));
      }
      for (; top < size() && get(top).line() == line; top++) {
        for (int cell = top; cell != NONE && isStacked(cell) == (cell != top); cell = below[cell]) {
          Spread.Row row = get(cell).row();
          ordered.add(new Spread.Row(get(cell).range(), row.layout(), row.aside()));
        }
      }
    }
    return ordered;
  }

  private void cut(int line, Spread.Row row, Collection<WordBoxes.Placed> words) {
    List<Box> boxes = new ArrayList<>();
    int start = row.range().from();
    int from = start;
    int height = median(words.stream().map(WordBoxes.Placed::box).toList());
    for (WordBoxes.Placed word : words) {
      int at = word.range().from();
      if (!boxes.isEmpty()
          && at - 1 > from
          && text.charAt(at - 1) == ' '
          && (row.layout().cells().isEmpty()
              ? word.box().x() - boxes.get(boxes.size() - 1).right() > height
              : !Objects.equals(
                  row.layout().cellAt(from - start), row.layout().cellAt(at - start)))) {
        add(line, row, new Range(from, at - 1), boxes);
        boxes.clear();
        from = at;
      }
      boxes.add(word.box());
    }
    if (!boxes.isEmpty()) {
      add(line, row, new Range(from, row.range().to()), boxes);
    }
  }

  private void add(int line, Spread.Row row, Range range, List<Box> boxes) {
    Box box =
        boxes.stream().reduce((one, other) -> requireNonNull(Box.around(one, other))).orElseThrow();
    cells.add(new Cell(line, row, range, box, median(boxes)));
  }

  private static int median(List<Box> boxes) {
    return boxes.stream()
        .mapToInt(box -> Math.max(1, box.height()))
        .sorted()
        .skip(boxes.size() / 2)
        .findFirst()
        .orElse(1);
  }

  /** On the nearest line that has any, the cell that shares most of this one's width. */
  private int nearestAbove(int cell) {
    Cell own = get(cell);
    int best = NONE;
    int most = 0;
    for (int other = cell - 1; other >= 0; other--) {
      Cell upper = get(other);
      if (upper.line() < (best == NONE ? own.line() - REACH : get(best).line())
          || upper.row().layout().sheet() != own.row().layout().sheet()) {
        break;
      }
      int shared =
          Math.min(own.box().right(), upper.box().right())
              - Math.max(own.box().x(), upper.box().x());
      if (upper.line() < own.line() && upper.box().y() < own.box().y() && shared > most) {
        best = other;
        most = shared;
      }
    }
    return best;
  }
}
