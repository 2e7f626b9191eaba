package org.remblai.common.document;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.text.Decoding;

/** A CSV or TSV file as a spreadsheet saves it: a record a row, perhaps under a title. */
final class Spreadsheet {
  private record Row(long line, List<String> cells) {
    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }
  }

  private final Path file;
  private final SpreadsheetLayout layout;
  private final Row header;
  private final List<Row> rows;
  private final int idColumn;

  Spreadsheet(Path file, SpreadsheetLayout layout) {
    this.file = file;
    this.layout = layout;
    String text = Nfc.of(Decoding.read(file));
    List<Row> all = rows(text, delimiter(text));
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
    Map<String, List<Row>> pages = new LinkedHashMap<>();
    for (Row row : rows) {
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

  private RawDocument document(String id, List<Row> page, boolean rowEach) {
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

  private ObjectNode record(Row row) {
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
  private int headerAmong(List<Row> all) {
    long[] known = all.stream().limit(50).mapToLong(row -> layout.known(row.cells())).toArray();
    long mostKnown = Arrays.stream(known).max().orElse(0);
    long usual = all.stream().mapToLong(Row::filled).sorted().toArray()[all.size() / 2];
    return IntStream.range(0, all.size())
        .filter(i -> mostKnown > 0 ? known[i] == mostKnown : all.get(i).filled() >= usual)
        .findFirst()
        .orElseThrow();
  }

  /** The delimiter that shows the most known fields, or else cuts the most rows to one width. */
  private char delimiter(String text) {
    String start = text.lines().limit(200).collect(Collectors.joining("\n"));
    char best = ',';
    long bestScore = 0;
    for (char delimiter : new char[] {'\t', ';', ','}) {
      List<Row> sample = new ArrayList<>();
      read(start, delimiter, sample);
      long known = sample.stream().mapToLong(row -> layout.known(row.cells())).max().orElse(0);
      long even =
          sample.stream()
              .filter(row -> row.cells().size() > 1)
              .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()))
              .values()
              .stream()
              .reduce(0L, Math::max);
      long score = known * 1000 + (even == 0 && known > 0 ? sample.size() : even);
      if (score > bestScore) {
        best = delimiter;
        bestScore = score;
      }
    }
    return best;
  }

  private List<Row> rows(String text, char delimiter) {
    List<Row> all = new ArrayList<>();
    long broken = read(text, delimiter, all);
    if (broken > 0) {
      throw new BadInputException(
          "%s, line %d: a quoted cell does not end with a quote; mend that line"
              .formatted(file, broken));
    }
    return all;
  }

  /**
   * Reads the rows that are neither empty nor a Markdown fence, and returns the line of the first
   * broken one, or 0.
   */
  private static long read(String text, char delimiter, List<Row> into) {
    CSVFormat format =
        CSVFormat.EXCEL
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreSurroundingSpaces(true)
            .setLenientEof(false)
            .get();
    long line = 1;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord record : parser) {
        Row row = new Row(line, record.stream().map(String::strip).toList());
        if (row.filled() > 0 && !row.cell(0).startsWith("```")) {
          into.add(row);
        }
        line = parser.getCurrentLineNumber() + 1;
      }
      return 0;
    } catch (IOException | UncheckedIOException brokenQuote) {
      return line;
    }
  }

  private BadInputException complaint(Row row, String problem) {
    return new BadInputException(file + ", line " + row.line() + ": " + problem);
  }
}
