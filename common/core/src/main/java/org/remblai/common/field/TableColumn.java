package org.remblai.common.field;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.TableCell;
import org.remblai.common.passage.Passage;
import org.remblai.common.passage.PrintedTable;
import org.remblai.common.passage.PrintedTable.Cell;
import org.remblai.common.passage.Spread;
import org.remblai.common.task.Settings;
import org.remblai.common.value.Letters;

/** The column of a table that a field is read from, named by its number or by its header. */
final class TableColumn {
  /** A header that no file marks is looked for so far down. */
  private static final int HEADER_ROWS = 3;

  private static final Pattern NOT_LETTERS = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** Where the column is in one table: below {@code headerRow}, and so many columns wide. */
  private record Found(int headerRow, int column, int span) {}

  private final int number;
  private final @Nullable String header;

  TableColumn(Settings given) {
    boolean numbered = given.json().isNumber();
    number = numbered ? given.whole(1, TableCell.MOST, 1) : 0;
    header = numbered ? null : given.text();
    if (header != null && header.isBlank()) {
      throw given.complaint("is empty; give the column's header, or its number from 1");
    }
  }

  /** The cells of this column in the rows that a passage holds. One may span down from above. */
  List<Passage> cells(Passage passage) {
    List<Passage> cells = new ArrayList<>();
    List<PrintedTable> tables = passage.tables();
    for (int i = 0; i < tables.size(); i++) {
      PrintedTable table = tables.get(i);
      List<Integer> rows = table.rowsIn(passage);
      Found found = rows.isEmpty() ? null : find(tables, i);
      for (int row : rows) {
        if (found != null && row > found.headerRow()) {
          table.cellsAt(row, found.column(), found.span()).stream()
              .filter(cell -> !cell.place().header())
              .forEach(cell -> cells.add(passage.at(cell.range())));
        }
      }
    }
    return cells;
  }

  /** What to tell the user when the page has tables, and none has this header. */
  Optional<String> complaint(Spread spread) {
    List<PrintedTable> tables =
        PrintedTable.of(spread).stream().filter(table -> table.start() < spread.pageEnd()).toList();
    if (header == null
        || tables.isEmpty()
        || tables.stream().anyMatch(table -> headed(table) != null)) {
      return Optional.empty();
    }
    List<String> first = tables.get(0).firstRows(1).stream().map(Cell::text).toList();
    return Optional.of(
        "no table has a column headed \"%s\" (the first begins with %s); mend the name, give the column's number, or write `unit: document` if the header is on an earlier page of the file"
            .formatted(header, String.join(" | ", first)));
  }

  /** A table with no header of its own goes on from the one before it, if that is as wide. */
  private @Nullable Found find(List<PrintedTable> tables, int index) {
    if (header == null) {
      return new Found(0, number, 1);
    }
    for (int i = index; i >= 0 && tables.get(i).columns() == tables.get(index).columns(); i--) {
      Found found = headed(tables.get(i));
      if (found != null) {
        return i == index ? found : new Found(0, found.column(), found.span());
      } else if (tables.get(i).hasHeader()) {
        break;
      }
    }
    return null;
  }

  private @Nullable Found headed(PrintedTable table) {
    String wanted = folded(String.valueOf(header));
    return table.firstRows(HEADER_ROWS).stream()
        .filter(cell -> folded(cell.text()).equals(wanted))
        .map(Cell::place)
        .map(
            place ->
                new Found(place.row() + place.rowSpan() - 1, place.column(), place.columnSpan()))
        .findFirst()
        .orElse(null);
  }

  /** Without case, accents, spaces or punctuation, unless it is all of those, as "%" is. */
  private static String folded(String text) {
    String letters = NOT_LETTERS.matcher(Letters.fold(text)).replaceAll("");
    return letters.isEmpty() ? text.strip() : letters;
  }
}
