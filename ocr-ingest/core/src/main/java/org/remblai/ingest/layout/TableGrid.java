package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.TableCell;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;

/**
 * Sorts the lines of a table into columns and rows, with the lines that wrap kept in their cell.
 */
final class TableGrid {
  /** {@code start} is where its cells usually begin; the others bound most of them. */
  private record Column(double left, double right, double start, boolean flush, boolean figures) {}

  private record Cell(List<Fragment> lines, int span) {
    Fragment last() {
      return lines.get(lines.size() - 1);
    }
  }

  private final List<List<Fragment>> printed = new ArrayList<>();
  private final List<Column> columns;
  private final List<NavigableMap<Integer, Cell>> rows = new ArrayList<>();

  /**
   * Sorts lines that are given from top to bottom.
   *
   * @param bottom below it, a line is taken only to finish the last row
   */
  TableGrid(List<Fragment> lines, double bottom) {
    List<List<Fragment>> levels = levels(lines);
    columns = columns(levels);
    for (List<Fragment> level : levels) {
      NavigableMap<Integer, Cell> cells = cells(level);
      if (!rows.isEmpty() && continues(rows.get(rows.size() - 1), cells)) {
        NavigableMap<Integer, Cell> row = rows.get(rows.size() - 1);
        cells.forEach((column, cell) -> row.merge(column, cell, TableGrid::appended));
      } else if (level.get(0).middle <= bottom || rows.isEmpty()) {
        rows.add(cells);
      } else {
        break;
      }
      printed.add(level);
    }
  }

  List<Fragment> lines() {
    return printed.stream().flatMap(List::stream).toList();
  }

  /** Each printed line as a whole. */
  List<Fragment> joinedLines() {
    return printed.stream().map(Fragment::join).toList();
  }

  List<BlockDraft> cells(int table) {
    List<BlockDraft> blocks = new ArrayList<>();
    for (int row = 0; row < rows.size(); row++) {
      for (Map.Entry<Integer, Cell> entry : rows.get(row).entrySet()) {
        List<Fragment> lines = entry.getValue().lines();
        blocks.add(
            new BlockDraft(
                BlockRole.BODY,
                null,
                lines.stream().map(line -> line.draft(false)).toList(),
                lines.get(0).source.block.labels(),
                new TableCell(
                    table, row + 1, entry.getKey() + 1, 1, entry.getValue().span(), false)));
      }
    }
    return MarkedTables.withHeader(blocks);
  }

  /** The lines that are level with each other, from left to right. */
  static List<List<Fragment>> levels(List<Fragment> lines) {
    List<List<Fragment>> levels = new ArrayList<>();
    List<Fragment> level = List.of();
    for (Fragment line : lines) {
      if (level.stream()
              .noneMatch(
                  other ->
                      Math.abs(other.middle - line.middle)
                          < 0.6 * Math.max(other.height, line.height))
          || level.stream().anyMatch(other -> other.overlap(line.left, line.right) > line.height)) {
        level = new ArrayList<>();
        levels.add(level);
      }
      level.add(line);
    }
    levels.forEach(each -> each.sort(Comparator.comparingDouble(line -> line.left)));
    return levels;
  }

  /**
   * The commonest kind of row shows the columns. What falls between them in other rows, and is no
   * line by itself, shows those that are mostly empty.
   */
  private static List<Column> columns(List<List<Fragment>> levels) {
    List<List<Fragment>> usual =
        levels.stream()
            .collect(Collectors.groupingBy(List::size, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .max(
                Comparator.comparingInt(
                    alike -> alike.size() * (alike.get(0).size() - 1) * alike.get(0).size()))
            .orElseThrow();
    List<List<Fragment>> members = new ArrayList<>();
    List<List<Fragment>> all = new ArrayList<>(usual);
    levels.stream()
        .filter(level -> level.size() > 1 && level.size() != usual.get(0).size())
        .forEach(all::add);
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < usual.get(0).size(); i++) {
      int index = i;
      columns.add(column(usual.stream().map(level -> level.get(index)).toList()));
    }
    for (List<Fragment> level : all) {
      for (Fragment line : level) {
        if (columns.stream()
            .allMatch(column -> line.overlap(column.left(), column.right()) < -line.height)) {
          members.stream()
              .filter(
                  group ->
                      group.stream().anyMatch(other -> other.overlap(line.left, line.right) > 0))
              .findFirst()
              .ifPresentOrElse(
                  group -> group.add(line), () -> members.add(new ArrayList<>(List.of(line))));
        }
      }
    }
    members.stream()
        .filter(group -> group.size() > 1 || levels.get(0).contains(group.get(0)))
        .forEach(group -> columns.add(column(group)));
    columns.sort(Comparator.comparingDouble(Column::left));
    return columns;
  }

  private static Column column(List<Fragment> lines) {
    Side side = new Side(lines);
    double start = side.start();
    return new Column(
        Fragment.quantile(lines, 0.3, line -> line.left),
        Fragment.quantile(lines, 0.7, line -> line.right),
        start,
        side.share(line -> Math.abs(line.left - start) < 0.4 * line.height) >= 0.6,
        side.isFigures());
  }

  private NavigableMap<Integer, Cell> cells(List<Fragment> level) {
    NavigableMap<Integer, Cell> cells = new TreeMap<>();
    for (Fragment line : level) {
      int first = 0;
      for (int i = 1; i < columns.size(); i++) {
        first = overlap(line, first) <= 0 && overlap(line, i) > overlap(line, first) ? i : first;
      }
      int last = first;
      while (last + 1 < columns.size() && overlap(line, last + 1) > 0) {
        last++;
      }
      Map.Entry<Integer, Cell> before = cells.lastEntry();
      if (before != null && first <= before.getKey() && last > before.getKey()) {
        first = before.getKey() + 1;
      }
      if (before != null && first <= before.getKey()) {
        Fragment joined = Fragment.join(List.of(before.getValue().last(), line));
        cells.put(before.getKey(), new Cell(List.of(joined), before.getValue().span()));
      } else {
        if (before != null) {
          int room = first - before.getKey();
          cells.put(
              before.getKey(),
              new Cell(before.getValue().lines(), Math.min(room, before.getValue().span())));
        }
        cells.put(first, new Cell(List.of(line), last - first + 1));
      }
    }
    return cells;
  }

  private double overlap(Fragment line, int column) {
    return line.overlap(columns.get(column).left(), columns.get(column).right());
  }

  /** Whether a printed line only goes on with the cells of the row above it. */
  private boolean continues(NavigableMap<Integer, Cell> row, NavigableMap<Integer, Cell> cells) {
    Fragment first = cells.firstEntry().getValue().last();
    double above =
        row.values().stream().mapToDouble(cell -> cell.last().middle).max().orElseThrow();
    boolean partial = !cells.keySet().containsAll(row.keySet());
    boolean widens = !row.keySet().containsAll(cells.keySet());
    if (first.middle - above > 2.3 * first.height || !row.containsKey(cells.firstKey())) {
      return false;
    }
    for (Map.Entry<Integer, Cell> entry : cells.entrySet()) {
      Column column = columns.get(entry.getKey());
      Fragment line = entry.getValue().last();
      Cell cell = row.get(entry.getKey());
      if (cell == null) {
        // An amount or a page number stands beside the last line of its entry.
        if (!column.figures()) {
          return false;
        }
      } else if (cell.span() < entry.getValue().span()
          || column.figures()
          || !(isIndented(line, column)
              || ((partial || widens) && runsOn(cell.last(), line, column, entry.getKey())))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isIndented(Fragment line, Column column) {
    double indent = (line.left - column.start()) / line.height;
    return column.flush() && indent > 0.7 && indent < 4;
  }

  /** A full line in the first column may be a heading or a row; further right, it has wrapped. */
  private static boolean runsOn(Fragment above, Fragment line, Column column, int index) {
    boolean full =
        index > 0 && above.right > column.right() - 0.25 * (column.right() - column.left());
    return line.left > column.left() - line.height
        && (line.beginsInLowerCase()
            || above.isUnfinished()
            || (full && line.left < above.left + 4 * line.height));
  }

  private static Cell appended(Cell cell, Cell more) {
    List<Fragment> lines = new ArrayList<>(cell.lines());
    lines.addAll(more.lines());
    return new Cell(lines, cell.span());
  }
}
