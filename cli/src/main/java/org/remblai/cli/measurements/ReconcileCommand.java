package org.remblai.cli.measurements;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.ListOutput;
import org.remblai.cli.terminal.Words;
import org.remblai.common.scope.Divergence;
import org.remblai.common.scope.Part;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Reconciliation;
import org.remblai.register.ledger.Standing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reconcile",
    sortOptions = false,
    description =
        "List all the values of a metric, with their statuses and what differs between their scopes.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  remblai measurements reconcile recall",
      "  remblai measurements reconcile soft_f1 --system tagger --against 12"
    })
final class ReconcileCommand implements Runnable {
  /** A setting is shown with its two values up to this many, and a part by its name beyond. */
  private static final int SETTINGS_SHOWN = 2;

  @Parameters(paramLabel = "METRIC", description = "Such as recall or soft_f1.")
  String metric;

  @Option(
      names = "--against",
      paramLabel = "ID",
      description =
          "The measurement to compare the others with. Default: the latest that is current.")
  @Nullable Long against;

  @Mixin Selection selection;
  @Mixin ListOutput output;
  @Mixin ServerOption server;

  @Override
  public void run() {
    Api api = server.api();
    Reconciliation table =
        Reconciliation.of(
            metric,
            api.list(selection.route(Api.route("measurements?metric=%s", metric)), Standing.class)
                .toList(),
            against == null
                ? null
                : api.get(Api.route("measurements/%s", against), LedgerEntry.class));
    output.print(
        table.rows(),
        "No measurement has a "
            + Words.printable(metric)
            + "; `remblai measurements ID` names the metrics of one.",
        List.of(
            "id",
            "date",
            metric,
            "status",
            "corpus",
            "system",
            "differs from " + table.against() + " in",
            "marks"),
        row ->
            List.of(
                row.id(),
                row.date(),
                MeasurementCells.figure(metric, row.measure()),
                row.status(),
                row.collection(),
                row.system(),
                differences(row.differs()),
                String.join(
                    "; ", MeasurementCells.marks(row.trial(), row.partial(), row.collisions()))));
  }

  private static String differences(List<Divergence> differs) {
    if (Divergence.parts(differs).isEmpty()) {
      return differs.isEmpty() ? "nothing" : String.join(", ", Divergence.names(differs));
    }
    return Divergence.parts(differs).stream()
        .map(
            part -> {
              List<Divergence> own = differs.stream().filter(one -> one.part() == part).toList();
              return part == Part.INSTRUMENT && own.size() <= SETTINGS_SHOWN
                  ? own.stream().map(Divergence::words).collect(Collectors.joining(", "))
                  : part.toString();
            })
        .collect(Collectors.joining(", "));
  }
}
