package org.remblai.cli.vote;

import java.io.PrintWriter;
import org.remblai.aligner.voting.Reliability;
import org.remblai.cli.score.Report;
import org.remblai.cli.terminal.Table;

/** A reliability diagram as a table. */
final class Bins {
  private Bins() {}

  static void print(PrintWriter out, Reliability.Summary summary) {
    Table table = new Table().row("bin", "values", "mean confidence", "right");
    for (Reliability.Bin bin : summary.bins()) {
      if (bin.values() > 0) {
        table.row(
            bin.from() + " to " + bin.to(),
            bin.values(),
            Report.figure(bin.confidence()),
            Report.figure(bin.right()));
      }
    }
    table.print(out);
  }
}
