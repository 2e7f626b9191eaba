package org.remblai.cli.measurements;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.score.Report;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.ListOutput;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Measure;
import org.remblai.register.ledger.Entry;
import org.remblai.register.scope.PageCounts;
import org.remblai.register.scope.Scope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "measurements",
    description = "List the ledger's entries, oldest first, or show one with its whole scope.",
    footer = {
      "",
      "Examples:",
      "  remblai measurements",
      "  remblai measurements --collection senate --json",
      "  remblai measurements 3"
    })
public final class MeasurementsCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin ServerOption server;
  @Mixin ListOutput output;

  @Option(names = "--collection", paramLabel = "NAME", description = "Only this collection's.")
  @Nullable String collection;

  @Parameters(arity = "0..1", paramLabel = "ID", description = "The entry to show.")
  @Nullable Long id;

  @Override
  public void run() {
    Api api = server.api();
    if (id != null) {
      Entry entry = api.get(Api.route("measurements/%s", id), Entry.class);
      Report.print(spec.commandLine().getOut(), entry.scope(), entry.figures(), output.json());
      return;
    }
    output.print(
        api.list(
                collection == null
                    ? "measurements"
                    : Api.route("measurements?collection=%s", collection),
                JsonNode.class)
            .toList(),
        "There is no measurement yet; make one with `remblai run` or `remblai demo`.",
        List.of(
            "id",
            "date",
            "collection",
            "pages",
            "truth",
            "task",
            "system",
            "purpose",
            "soft_f1",
            "imq"),
        json -> row(Json.MAPPER.convertValue(json, Entry.class)));
  }

  private static List<?> row(Entry entry) {
    Scope scope = entry.scope();
    PageCounts pages = scope.corpus().pages();
    Scope.Truth truth = scope.truth();
    long total = pages.scored() + pages.failed() + pages.withoutTruth();
    return List.of(
        entry.id(),
        entry.date(),
        scope.corpus().collection(),
        pages.scored() + " of " + total + " scored",
        truth == null ? "none" : "v" + truth.version(),
        scope.task(),
        scope.system().name(),
        scope.purpose(),
        figure(entry.metrics().get("soft_f1")),
        figure(entry.metrics().get("imq")));
  }

  private static String figure(@Nullable Measure measure) {
    return measure == null || measure.value() == null
        ? "-"
        : String.format(
            Locale.ROOT,
            "%.4f (%.2f/%.0f)",
            measure.value(),
            measure.numerator(),
            measure.denominator());
  }
}
