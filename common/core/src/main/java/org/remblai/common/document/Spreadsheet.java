package org.remblai.common.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;

/**
 * A table as a spreadsheet saves it, in CSV, TSV or a workbook: a record a row, perhaps under a
 * title.
 */
final class Spreadsheet {
  private final Path file;

  /** How a message names a row, up to its number. */
  private final String place;

  private final SpreadsheetLayout layout;
  private final SheetRow header;
  private final List<SheetRow> rows;
  private final int idColumn;

  /**
   * The sheet of the same workbook that has the documents' headers, if this one has their lines.
   */
  private @Nullable Spreadsheet headers;

  private Spreadsheet(Path file, String place, List<SheetRow> all, SpreadsheetLayout layout) {
    this.file = file;
    this.place = place;
    this.layout = layout;
    if (all.isEmpty()) {
      throw new BadInputException(file + ": the table is empty; check the path");
    }
    int top = headerAmong(all);
    header = all.get(top);
    rows = all.stream().skip(top + 1L).filter(row -> !row.cells().equals(header.cells())).toList();
    idColumn = layout.idColumn(header.cells());
  }

  /**
   * Of a workbook, it takes a sheet of headers with a sheet of their lines, or else the sheet with
   * the most known headings.
   */
  static Spreadsheet open(Path file, SpreadsheetLayout layout) {
    if (!WorkbookRows.reads(file)) {
      return new Spreadsheet(file, file + ", line ", CsvRows.of(file, layout), layout).checked();
    }
    Map<String, List<SheetRow>> all = WorkbookRows.of(file);
    Map<String, Spreadsheet> sheets = new LinkedHashMap<>();
    all.forEach(
        (name, rows) -> {
          String place = file + (all.size() > 1 ? ", sheet " + name : "") + ", row ";
          sheets.put(name, new Spreadsheet(file, place, rows, layout));
        });
    List<Spreadsheet> keyed =
        sheets.values().stream().filter(sheet -> sheet.hasIds() && sheet.known() > 1).toList();
    List<Spreadsheet> lined =
        keyed.stream().filter(sheet -> !sheet.lineHeadings().isEmpty()).toList();
    if (keyed.size() == 2 && lined.size() == 1) {
      Spreadsheet lines = lined.get(0);
      Spreadsheet other = keyed.get(1 - keyed.indexOf(lines));
      if (!lines.header.cells().containsAll(other.headings())) {
        lines.headers = other.checked();
        return lines.checked();
      }
    }
    long mostKnown = sheets.values().stream().mapToLong(Spreadsheet::known).max().orElse(0);
    sheets.values().removeIf(sheet -> sheet.known() < mostKnown);
    if (sheets.size() > 1) {
      throw new BadInputException(
          "%s: the records could be on any of the sheets %s; keep one, or hide the others"
              .formatted(file, String.join(", ", sheets.keySet())));
    }
    return sheets.values().stream()
        .findAny()
        .orElseThrow(() -> new BadInputException(file + ": the table is empty; check the path"))
        .checked();
  }

  private long known() {
    return layout.known(header.cells());
  }

  /** All headings but that of the ids. */
  private List<String> headings() {
    return IntStream.range(0, header.cells().size())
        .filter(column -> column != idColumn && !header.cell(column).isEmpty())
        .mapToObj(header::cell)
        .toList();
  }

  private List<String> lineHeadings() {
    HeaderAndLines parts = layout.parts();
    return parts == null ? List.of() : parts.ofLines(headings());
  }

  boolean hasIds() {
    return idColumn >= 0;
  }

  /** A document for each id of the table; without ids, one that is named {@code id}. */
  List<RawDocument> documents(String id) {
    if (!hasIds()) {
      return List.of(whole(id));
    }
    return data().entrySet().stream().map(page -> raw(page.getKey(), page.getValue())).toList();
  }

  private Map<String, JsonNode> data() {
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
    Map<String, JsonNode> data = headers == null ? new LinkedHashMap<>() : headers.data();
    boolean rowEach = pages.size() == rows.size();
    pages.forEach(
        (id, page) ->
            data.merge(
                id,
                document(id, page, rowEach),
                (head, lines) -> ((ObjectNode) lines).setAll((ObjectNode) head)));
    return data;
  }

  RawDocument whole(String id) {
    JsonNode document = document(id, rows, rows.size() == 1);
    if (headers != null) {
      ((ObjectNode) document).setAll((ObjectNode) headers.document(id, headers.rows, true));
    }
    return raw(id, document);
  }

  private RawDocument raw(String id, JsonNode data) {
    return new RawDocument(id, data.toString(), file, 1, false);
  }

  private JsonNode document(String id, List<SheetRow> page, boolean rowEach) {
    HeaderAndLines parts = layout.parts();
    if (parts != null) {
      return headerWithLines(page, parts);
    }
    if (page.size() > 1 && hasIds() && layout.oneRecordEach()) {
      throw complaint(
          page.get(1),
          "the id \"%s\" is already on line %d; give each document one row"
              .formatted(id, page.get(0).line()));
    }
    // A row that holds nothing but its id stands for a page without records.
    List<ObjectNode> records =
        page.stream().filter(row -> !hasIds() || row.filled() > 1).map(this::record).toList();
    return layout.document(records, rowEach);
  }

  /** The header's values may stand on one row of a document, or be repeated on each. */
  private ObjectNode headerWithLines(List<SheetRow> page, HeaderAndLines parts) {
    SpreadsheetLayout ofHeader = layout.at(FieldPath.ROOT);
    SpreadsheetLayout ofLines = layout.at(FieldPath.ROOT.child(parts.key()));
    List<String> lineHeadings = lineHeadings();
    Map<String, String> stated = new HashMap<>();
    ObjectNode document = Json.object();
    ArrayNode lines = document.arrayNode();
    for (SheetRow row : page) {
      Map<String, String> cells = cells(row);
      ObjectNode line = Json.object();
      cells.forEach(
          (heading, cell) -> {
            String above = stated.getOrDefault(heading, "");
            if (lineHeadings.contains(heading)) {
              ofLines.put(line, parts.withinLine(heading), cell);
            } else if (above.isEmpty()) {
              stated.put(heading, cell);
              ofHeader.put(document, heading, cell);
            } else if (!cell.isEmpty() && !cell.equals(above)) {
              throw complaint(
                  row,
                  "%s is \"%s\" here and \"%s\" above, in one document; give each document its own id, in a column headed id, or head this column %s.%s"
                      .formatted(heading, cell, above, parts.key(), heading));
            }
          });
      if (cells.entrySet().stream()
          .anyMatch(cell -> lineHeadings.contains(cell.getKey()) && !cell.getValue().isEmpty())) {
        lines.add(line);
      }
    }
    return lineHeadings.isEmpty() ? document : document.set(parts.key(), lines);
  }

  private ObjectNode record(SheetRow row) {
    ObjectNode record = Json.object();
    cells(row).forEach((heading, cell) -> layout.put(record, heading, cell));
    return record;
  }

  /** All cells but the id, by their headings. */
  private Map<String, String> cells(SheetRow row) {
    Map<String, String> cells = new LinkedHashMap<>();
    for (int column = 0; column < Math.max(row.cells().size(), header.cells().size()); column++) {
      if (header.cell(column).isEmpty() && !row.cell(column).isEmpty()) {
        throw complaint(
            row,
            "\"%s\" is in a column with no heading; add one, or put its cell in quotes"
                .formatted(row.cell(column)));
      }
      if (column != idColumn && !header.cell(column).isEmpty()) {
        cells.put(header.cell(column), row.cell(column));
      }
    }
    return cells;
  }

  private Spreadsheet checked() {
    Set<String> seen = new HashSet<>();
    for (String heading : header.cells()) {
      if (!heading.isEmpty() && !seen.add(heading.toLowerCase(Locale.ROOT))) {
        throw complaint(header, "two columns are headed \"" + heading + "\"; rename one");
      }
    }
    return this;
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
    return new BadInputException(place + row.line() + ": " + problem);
  }
}
