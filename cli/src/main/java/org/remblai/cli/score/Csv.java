package org.remblai.cli.score;

import java.io.IOException;
import java.io.Writer;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes CSV that a spreadsheet opens safely. */
public final class Csv {
  private final CSVPrinter printer;

  /** Starts a table with its header. The writer stays the caller's to close. */
  public Csv(Writer writer, Stream<String> header) throws IOException {
    // Without the byte order mark, Excel misreads every accent.
    writer.write('\uFEFF');
    printer = new CSVPrinter(writer, CSVFormat.RFC4180);
    printer.printRecord(header.map(Csv::inert));
  }

  public void row(Stream<String> cells) throws IOException {
    printer.printRecord(cells.map(Csv::inert));
  }

  /** Keeps a spreadsheet from running a cell as a formula. */
  private static String inert(String cell) {
    return cell.matches("(?s)\\s*[-+=@].*") && !cell.matches("-[\\d.]+") ? "'" + cell : cell;
  }
}
