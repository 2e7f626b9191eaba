package org.remblai.common.document;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;

/**
 * A table as a spreadsheet saves it, in CSV, TSV or a workbook: a record a row, perhaps under a
 * title.
 */
final class Spreadsheet {
  private final Path file;
  private final SpreadsheetLayout layout;
  private final SheetRow header;
  private final List<SheetRow> rows;
  private final int idColumn;

  Spreadsheet(Path file, SpreadsheetLayout layout) {
    this.file = file;
    this.layout = layout;
    List<SheetRow> all =
        WorkbookRows.reads(file) ? WorkbookRows.of(file, layout) : CsvRows.of(file, layout);
    if (all.isEmpty()) {
      throw new BadInputException(file + ": the table is empty; check the path");
    }
    int top = headerAmong(all);
    header = all.get(top);
    rows = all.stream().skip(top + 1L).filter(row -> !row.cells().equals(header.cells())).toList();
    idColumn = layout.idColumn(header.cells());
    checkHeader();
  }

  boolean hasIds() {
    return idColumn >= 0;
  }

  /** A document for each id of the table; without ids, one that is named {@code id}. */
  List<RawDocument> documents(String id) {
    if (!hasIds()) {
      return List.of(whole(id));
    }
    Map<String, List<SheetRow>> pages = new LinkedHashMap<>();
    for (SheetRow row : rows) {
      if (row.cell(idColumn).isEmpty()) {
        throw complaint(row, "the row has no " + header.cell(idColumn) + "; name its page");
      }
      if (row.cell(idColumn).matches("(?i)(grand )?totals? ?:?")) {
        throw complaint(row, "this is a row of totals, not a page; remove it");
      }
      pages.computeIfAbsent(row.cell(idColumn), page -> new ArrayList<>()).add(row);
    }
    return pages.entrySet().stream()
        .map(page -> document(page.getKey(), page.getValue(), pages.size() == rows.size()))
        .toList();
  }

  RawDocument whole(String id) {
    return document(id, rows, rows.size() == 1);
  }

  private RawDocument document(String id, List<SheetRow> page, boolean rowEach) {
    if (page.size() > 1 && hasIds() && layout.oneRecordEach()) {
      throw complaint(
          page.get(1),
          "the id \"%s\" is already on line %d; give each document one row"
              .formatted(id, page.get(0).line()));
    }
    // A row that holds nothing but its id stands for a page without records.
    List<ObjectNode> records =
        page.stream().filter(row -> !hasIds() || row.filled() > 1).map(this::record).toList();
    return new RawDocument(id, layout.document(records, rowEach).toString(), file, 1, false);
  }

  private ObjectNode record(SheetRow row) {
    ObjectNode record = Json.object();
    for (int column = 0; column < Math.max(row.cells().size(), header.cells().size()); column++) {
      if (header.cell(column).isEmpty() && !row.cell(column).isEmpty()) {
        throw complaint(
            row,
            "\"%s\" is in a column with no heading; add one, or put its cell in quotes"
                .formatted(row.cell(column)));
      }
      if (column != idColumn && !header.cell(column).isEmpty()) {
        layout.put(record, header.cell(column), row.cell(column));
      }
    }
    return record;
  }

  private void checkHeader() {
    Set<String> seen = new HashSet<>();
    for (String heading : header.cells()) {
      if (!heading.isEmpty() && !seen.add(heading.toLowerCase(Locale.ROOT))) {
        throw complaint(header, "two columns are headed \"" + heading + "\"; rename one");
      }
    }
  }

  /** The first row that names the most known fields; else the first as full as most rows are. */
  private int headerAmong(List<SheetRow> all) {
    long[] known = all.stream().limit(50).mapToLong(row -> layout.known(row.cells())).toArray();
    long mostKnown = Arrays.stream(known).max().orElse(0);
    long usual = all.stream().mapToLong(SheetRow::filled).sorted().toArray()[all.size() / 2];
    return IntStream.range(0, all.size())
        .filter(i -> mostKnown > 0 ? known[i] == mostKnown : all.get(i).filled() >= usual)
        .findFirst()
        .orElseThrow();
  }

  private BadInputException complaint(SheetRow row, String problem) {
    return new BadInputException(
        file + (WorkbookRows.reads(file) ? ", row " : ", line ") + row.line() + ": " + problem);
  }
}
