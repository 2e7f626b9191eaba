package org.remblai.cli.vote;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.voting.CalibrationFolds;
import org.remblai.aligner.voting.Reliability;
import org.remblai.cli.score.Report;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.json.Json;
import org.remblai.extractor.panel.Signal;

/** What {@code remblai signals} prints. */
record SignalsReport(CalibrationFolds.Fitted vote, List<Signal> signals) {
  void print(PrintWriter out, boolean json, boolean bins) {
    if (json) {
      ObjectNode report =
          Json.object()
              .put("pages", vote.pages().size())
              .put("folds", vote.folds())
              .put("calibrated", vote.calibration().calibrated());
      out.println(report.set("signals", Json.tree(signals)).toPrettyString());
      return;
    }
    out.printf(
        "%s with truth. The vote is %s.%n%n",
        Words.count(vote.pages().size(), "page"),
        vote.tooLittle() == null
            ? "calibrated, with each page left out of its own fit"
            : "a raw share: " + vote.tooLittle());
    Table table =
        new Table()
            .row(
                "signal",
                "on the values of",
                "values",
                "right",
                "AUROC",
                "Brier",
                "ECE",
                "between two runs");
    Table absent = new Table();
    for (Signal signal : signals) {
      Reliability.Summary figures = signal.figures();
      if (signal.absent() == null) {
        table.row(
            signal.name(),
            signal.of(),
            figures.values(),
            Report.figure(figures.right()),
            Report.figure(figures.auroc()),
            Report.figure(figures.brier()),
            Report.figure(figures.ece()),
            variation(signal.variation()));
      } else {
        absent.row(signal.name(), signal.of(), "absent: " + signal.absent());
      }
    }
    table.print(out);
    out.println();
    absent.print(out);
    for (Signal signal : signals) {
      if (bins && signal.absent() == null) {
        out.printf("%n%s, on the values of %s%n", signal.name(), signal.of());
        Bins.print(out, signal.figures());
      }
    }
  }

  private static String variation(Signal.@Nullable Variation variation) {
    return variation == null
        ? "not measured"
        : String.format(
            Locale.ROOT,
            "%.0f%% moved; %.4f on average, %.2f at most",
            100 * variation.changed(),
            variation.mean(),
            variation.most());
  }
}
