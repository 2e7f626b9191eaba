package org.remblai.common.passage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.remblai.common.page.CleanLine;
import org.remblai.common.page.TableCell;

/** A table of a {@link Spread}, with the cleaned text of its cells. */
public final class PrintedTable {
  /** A cell that is not empty, and where its text is in the spread. */
  public record Cell(TableCell place, Range range, String text) {}

  private final List<Cell> cells = new ArrayList<>();
  private final List<Cell> tall = new ArrayList<>();
  private final NavigableMap<Integer, List<Cell>> byRow = new TreeMap<>();
  private final NavigableMap<Integer, Integer> rowAtPosition = new TreeMap<>();
  private int columns;

  private PrintedTable() {}

  public static List<PrintedTable> of(Spread spread) {
    List<PrintedTable> tables = new ArrayList<>();
    int current = 0;
    for (Spread.Row row : spread.rows()) {
      int from = row.range().from();
      for (CleanLine.CellText cell : row.layout().cells()) {
        // Each page numbers its tables from 1.
        int number = from < spread.pageEnd() ? cell.cell().table() : -cell.cell().table();
        if (number != current) {
          tables.add(new PrintedTable());
          current = number;
        }
        Range range = new Range(from + cell.start(), from + cell.end());
        tables.get(tables.size() - 1).add(new Cell(cell.cell(), range, range.of(spread.text())));
      }
    }
    return tables;
  }

  private void add(Cell cell) {
    cells.add(cell);
    byRow.computeIfAbsent(cell.place().row(), row -> new ArrayList<>()).add(cell);
    rowAtPosition.put(cell.range().from(), cell.place().row());
    columns = Math.max(columns, cell.place().column() + cell.place().columnSpan() - 1);
    if (cell.place().rowSpan() > 1) {
      tall.add(cell);
    }
  }

  /** Row by row. */
  public List<Cell> cells() {
    return cells;
  }

  /** Where it begins in the spread. */
  public int start() {
    return cells.get(0).range().from();
  }

  public int columns() {
    return columns;
  }

  public boolean hasHeader() {
    return cells.get(0).place().header();
  }

  /** The cells of its first rows that are not empty. */
  public List<Cell> firstRows(int count) {
    return byRow.values().stream().limit(count).flatMap(List::stream).toList();
  }

  /** The numbers of the rows in which a passage holds the beginning of a cell. */
  public List<Integer> rowsIn(Passage passage) {
    Range extent = passage.extent();
    return rowAtPosition.subMap(extent.from(), extent.to()).entrySet().stream()
        .filter(cell -> passage.holds(cell.getKey()))
        .map(Map.Entry::getValue)
        .distinct()
        .toList();
  }

  /** The cells that begin within some columns and cover a row, be it by spanning down to it. */
  public List<Cell> cellsAt(int row, int column, int span) {
    List<Cell> covering = new ArrayList<>(byRow.getOrDefault(row, List.of()));
    tall.stream()
        .filter(
            cell -> cell.place().row() < row && row < cell.place().row() + cell.place().rowSpan())
        .forEach(covering::add);
    covering.removeIf(
        cell -> cell.place().column() < column || cell.place().column() >= column + span);
    return covering;
  }
}
