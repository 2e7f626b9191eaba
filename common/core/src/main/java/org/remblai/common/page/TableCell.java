package org.remblai.common.page;

import org.remblai.common.failure.BadInputException;

/**
 * Where a block stands in a table. All is numbered from 1, and an empty cell has no block.
 *
 * @param table which of its page's tables
 * @param header whether it names its column
 */
public record TableCell(
    int table, int row, int column, int rowSpan, int columnSpan, boolean header) {
  /** Of rows or of columns. */
  public static final int MOST = 100_000;

  public TableCell {
    if (table < 1
        || Math.min(Math.min(row, column), Math.min(rowSpan, columnSpan)) < 1
        || Math.max(Math.max(row, column), Math.max(rowSpan, columnSpan)) > MOST) {
      throw new BadInputException(
          "a cell is incomplete; give its table, row, column and spans, each from 1 to " + MOST);
    }
  }

  public boolean sharesRowWith(TableCell other) {
    return table == other.table && row == other.row;
  }

  public boolean coversColumn(int number) {
    return column <= number && number < column + columnSpan;
  }

  public TableCell asHeader() {
    return new TableCell(table, row, column, rowSpan, columnSpan, true);
  }

  public TableCell inTable(int number) {
    return new TableCell(number, row, column, rowSpan, columnSpan, header);
  }
}
