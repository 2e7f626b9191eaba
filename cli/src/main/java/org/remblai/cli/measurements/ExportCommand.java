package org.remblai.cli.measurements;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.Words;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;
import org.remblai.register.export.Format;
import org.remblai.register.ledger.Standing;
import org.remblai.register.ledger.Status;
import org.remblai.register.scope.Scope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "export",
    description =
        "Write records, or measurements, as JSON Lines or as CSV that is safe to open in a spreadsheet.",
    subcommands = {ExportCommand.Records.class, ExportCommand.Measurements.class},
    footerHeading = "%nExamples:%n",
    footer = {
      "  remblai export records --collection senate --out senate.csv",
      "  remblai export records --measurement 3 > senate.jsonl",
      "  remblai export measurements --format csv"
    })
public final class ExportCommand {
  abstract static class Export implements Runnable {
    @Spec CommandSpec spec;
    @Mixin ServerOption server;

    @Option(names = "--out", paramLabel = "FILE", description = "Default: standard output.")
    @Nullable Path out;

    @Option(
        names = "--format",
        paramLabel = "FORMAT",
        description =
            "jsonl or csv. Default: csv for a file that ends in .csv, and otherwise jsonl.")
    @Nullable Format format;

    /** The route of the export, given its query's start. */
    abstract String route(Api api, String query);

    @Override
    public void run() {
      Api api = server.api();
      boolean csv = out != null && out.toString().toLowerCase(Locale.ROOT).endsWith(".csv");
      String route =
          route(
              api,
              "?format=" + Objects.requireNonNullElse(format, csv ? Format.CSV : Format.JSONL));
      // An export that is cut short must not pass for a whole one, nor replace an earlier file.
      Path folder =
          out == null
              ? Path.of(System.getProperty("java.io.tmpdir"))
              : Objects.requireNonNullElse(out.toAbsolutePath().getParent(), out);
      Path draft = folder.resolve(".remblai-" + UUID.randomUUID() + ".part");
      try {
        try {
          fetch(api, route, draft);
          deliver(draft);
        } finally {
          Files.deleteIfExists(draft);
        }
      } catch (IOException e) {
        throw BadInputException.of(out == null ? folder : out, e);
      }
    }

    private static void fetch(Api api, String route, Path draft) throws IOException {
      OutputStream file = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
      try (file) {
        api.download(route, file);
      } catch (IOException e) {
        throw new UnreachableException(
            "the export was cut short ("
                + e.getMessage()
                + "); check the server and the free space, and try again",
            e);
      }
    }

    private void deliver(Path draft) throws IOException {
      if (out == null) {
        try (Reader text = Files.newBufferedReader(draft)) {
          text.transferTo(spec.commandLine().getOut());
        }
      } else {
        Files.move(draft, out, StandardCopyOption.ATOMIC_MOVE);
        spec.commandLine().getErr().println("Wrote " + out + ".");
      }
    }
  }

  @Command(
      name = "records",
      sortOptions = false,
      description =
          "Write the extracted records as reviewed, each with its page, provenance and confidence.",
      footerHeading = "%nExamples:%n",
      footer = {
        "  remblai export records --collection senate --out senate.csv",
        "  remblai export records --measurement 3"
      })
  static final class Records extends Export {
    @Option(
        names = "--measurement",
        paramLabel = "ID",
        description =
            "The pages that this measurement counted. Default: those of the only series that the options below leave, at its last measurement.")
    @Nullable Long measurement;

    @Mixin Selection selection;

    @Override
    String route(Api api, String query) {
      Standing chosen =
          measurement == null
              ? latest(api)
              : api.get(Api.route("measurements/%s", measurement), Standing.class);
      Scope scope = chosen.entry().scope();
      long failed = scope.corpus().pages().failed();
      spec.commandLine()
          .getErr()
          .println(
              Words.printable(
                  "Records of measurement %d (%s%s): \"%s\", by \"%s\".%s"
                      .formatted(
                          chosen.entry().id(),
                          chosen.status(),
                          chosen.partial() ? ", partial" : "",
                          scope.corpus().collection(),
                          scope.system().name(),
                          failed == 0
                              ? ""
                              : " " + Words.count(failed, "page") + " failed, and gave none.")));
      return Api.route("measurements/%s/records", chosen.entry().id()) + query;
    }

    private Standing latest(Api api) {
      Map<List<String>, Standing> last = new LinkedHashMap<>();
      api.list(selection.route("measurements"), Standing.class)
          .filter(one -> one.entry().run() != null && one.status() != Status.CORRECTED)
          .forEach(
              one -> {
                Scope scope = one.entry().scope();
                // Instruments differ in the figures, and not in the records.
                last.merge(
                    List.of(scope.corpus().collection(), scope.task(), scope.system().name()),
                    one,
                    (earlier, later) ->
                        later.status() == Status.DIAGNOSTIC && earlier.status() != Status.DIAGNOSTIC
                            ? earlier
                            : later);
              });
      if (last.size() != 1) {
        throw new BadInputException(
            last.isEmpty()
                ? "no measurement of a run matches; see `remblai measurements`"
                : Words.printable(
                    "several systems or collections match; choose with --measurement among "
                        + last.entrySet().stream()
                            .limit(10)
                            .map(one -> one.getValue().entry().id() + " " + one.getKey())
                            .collect(Collectors.joining(", "))));
      }
      return last.values().iterator().next();
    }
  }

  @Command(
      name = "measurements",
      sortOptions = false,
      description =
          "Write measurements with their scopes and statuses. CSV has a row for each metric of each.",
      footerHeading = "%nExample:%n",
      footer = "  remblai export measurements --status current --out figures.csv")
  static final class Measurements extends Export {
    @Mixin Selection selection;

    @Override
    String route(Api api, String query) {
      return selection.route("exports/measurements" + query);
    }
  }
}
