package org.remblai.common.document;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.text.Decoding;

/** Reads the rows of a CSV or TSV file. */
final class CsvRows {
  private CsvRows() {}

  static List<SheetRow> of(Path file, SpreadsheetLayout layout) {
    String text = Nfc.of(Decoding.read(file));
    List<SheetRow> all = new ArrayList<>();
    long broken = read(text, delimiter(text, layout), all);
    if (broken > 0) {
      throw new BadInputException(
          "%s, line %d: a quoted cell does not end with a quote; mend that line"
              .formatted(file, broken));
    }
    return all;
  }

  /** The delimiter that shows the most known fields, or else cuts the most rows to one width. */
  private static char delimiter(String text, SpreadsheetLayout layout) {
    String start = text.lines().limit(200).collect(Collectors.joining("\n"));
    char best = ',';
    long bestScore = 0;
    for (char delimiter : new char[] {'\t', ';', ','}) {
      List<SheetRow> sample = new ArrayList<>();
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
    return best == ',' && bestScore < 1000 && isOneColumn(start) ? ';' : best;
  }

  /** Where the delimiter is a semicolon, a spreadsheet saves "Dupont, Jean" with no quotes. */
  private static boolean isOneColumn(String text) {
    return !text.strip().lines().findFirst().orElse("").contains(",")
        && !text.contains(";")
        && !text.replace(", ", "").contains(",");
  }

  /**
   * Reads the rows that are neither empty nor a Markdown fence, and returns the line of the first
   * broken one, or 0.
   */
  private static long read(String text, char delimiter, List<SheetRow> into) {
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
        SheetRow row = new SheetRow(line, record.stream().map(String::strip).toList());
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
}
