package org.remblai.cli.measurements;

import java.io.PrintWriter;
import org.remblai.cli.score.Report;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.ListOutput;
import org.remblai.common.json.Json;
import org.remblai.register.ledger.LiveTotals;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "live",
    description = "Show a run's totals so far. They are partial until it settles.",
    footerHeading = "%nExample:%n",
    footer = "  remblai measurements live 3fa2c81d09be")
final class LiveCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "RUN", description = "As `remblai runs` lists it.")
  String run;

  @Mixin ListOutput output;
  @Mixin ServerOption server;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    LiveTotals totals = server.api().get(Api.route("totals/%s", run), LiveTotals.class);
    if (output.json()) {
      out.println(Json.tree(totals).toPrettyString());
      return;
    }
    out.println(
        totals.partial()
            ? "These totals are partial, and not to be quoted: "
                + (totals.mixed()
                    ? "pages are being scored again after a change."
                    : MeasurementCells.pages(totals.scope()) + " so far.")
            : "The run has settled: these are the totals of measurement "
                + totals.measurement()
                + ".");
    if (totals.status() != null) {
      out.println("Their status is " + totals.status() + ": " + totals.meaning() + ".");
    }
    out.println();
    Report.print(out, totals.scope(), totals.figures(), false);
    out.println();
    MeasurementPrintout.cost(totals.cost()).print(out);
  }
}
