package org.remblai.ingest.format;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.TableCell;

/** Places the cells of a table that lists them row by row, as HTML and ABBYY's XML do. */
final class CellGrid {
  private static final int LONGEST_SPAN = 1000;

  private final int table;

  /** For each column, the last row that a cell above reaches down to. */
  private final Map<Integer, Integer> coveredTo = new HashMap<>();

  private int row;
  private int column;

  CellGrid(int table) {
    this.table = table;
  }

  /** A cell whose row and column the file counts from 0; none if either is missing or absurd. */
  static @Nullable TableCell at(
      int table, double row, double column, double rows, double columns, boolean header) {
    return Math.min(row, column) >= 0 && Math.max(row, column) < TableCell.MOST
        ? new TableCell(table, (int) row + 1, (int) column + 1, span(rows), span(columns), header)
        : null;
  }

  void nextRow() {
    row++;
    column = 0;
  }

  @Nullable TableCell nextCell(double rows, double columns, boolean header) {
    while (coveredTo.getOrDefault(column, 0) >= Math.max(1, row)) {
      column++;
    }
    TableCell cell = at(table, row - 1, column, rows, columns, header);
    for (int i = 0; cell != null && i < cell.columnSpan(); i++) {
      coveredTo.put(column++, row + cell.rowSpan() - 1);
    }
    return cell;
  }

  private static int span(double stated) {
    return Math.max(1, Math.min(LONGEST_SPAN, (int) stated));
  }
}
