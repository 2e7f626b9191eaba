package org.remblai.cli.collection;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.ListOutput;
import org.remblai.cli.terminal.Words;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.task.Task;
import org.remblai.ingest.protocol.CollectionSummary;
import org.remblai.ingest.protocol.TruthLayout;
import org.remblai.ingest.protocol.TruthMode;
import org.remblai.ingest.protocol.TruthSummary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "truth",
    description =
        "Keep a collection's truth in versions. Open runs are scored against each new one, with no model call.",
    subcommands = {
      TruthCommand.Add.class,
      TruthCommand.Correct.class,
      TruthCommand.Versions.class,
      TruthCompareCommand.class
    },
    footer = {
      "",
      "Examples:",
      "  remblai truth add --collection senate truth/ --note \"10 pages drawn at random\"",
      "  remblai truth correct --collection senate truth/page_02.json",
      "  remblai truth list --collection senate",
      "  remblai truth compare --collection senate 1 2"
    })
public final class TruthCommand {

  abstract static class Revise implements Runnable {
    @Spec CommandSpec spec;
    @Mixin ServerOption server;

    @Mixin CollectionOption collection;

    @Option(
        names = "--note",
        paramLabel = "TEXT",
        description = "How this truth was chosen and made; it stands in the scope.")
    @Nullable String note;

    @Option(
        names = "--task",
        paramLabel = "FILE",
        description =
            "Tells where the rows of a CSV file belong. Default: the task of the collection's newest run, or the shape of its truth.")
    @Nullable Path task;

    @Parameters(
        paramLabel = "TRUTH",
        description = "A document set: a JSON file, a folder of them, JSON Lines or CSV.")
    Path truth;

    abstract TruthMode mode();

    @Override
    public void run() {
      Api api = server.api();
      try (SetUpload upload = new SetUpload(open(api))) {
        Integer before =
            api.find(collection.route(""), CollectionSummary.class)
                .map(CollectionSummary::truthVersion)
                .orElse(null);
        TruthSummary now = upload.asTruth(api, collection.name(), mode(), note);
        String verdict =
            before != null && before == now.version()
                ? "Nothing changed: the truth is still at"
                : "The truth is now at";
        spec.commandLine()
            .getOut()
            .printf(
                "%s version %d, with %s.%n",
                verdict, now.version(), Words.count(now.pages(), "page"));
        SetUpload.warnOfStrays(api, collection.name(), spec.commandLine().getErr());
      }
    }

    private DocumentSet open(Api api) {
      TruthLayout layout = SetUpload.layout(api, collection.name());
      return DocumentSet.open(
          truth, task == null ? layout.taskOrUnnamed() : Task.read(task), layout::example);
    }
  }

  @Command(
      name = "add",
      description =
          "Make a new version: the present one with these pages added or put in their place.")
  static final class Add extends Revise {
    @Option(names = "--replace", description = "The new version holds these pages and no others.")
    boolean replace;

    @Override
    TruthMode mode() {
      return replace ? TruthMode.REPLACE : TruthMode.ADD;
    }
  }

  @Command(
      name = "correct",
      description = "Make a new version in which these pages, which must have truth, are replaced.")
  static final class Correct extends Revise {
    @Override
    TruthMode mode() {
      return TruthMode.CORRECT;
    }
  }

  @Command(name = "list", description = "List the versions.")
  static final class Versions implements Runnable {
    @Spec CommandSpec spec;
    @Mixin ServerOption server;
    @Mixin ListOutput output;

    @Mixin CollectionOption collection;

    @Override
    public void run() {
      output.print(
          server.api().list(collection.route("/truth"), TruthSummary.class).toList(),
          "The collection has no truth yet; give it some with `remblai truth add`.",
          List.of("version", "date", "pages", "digest", "note"),
          truth ->
              List.of(
                  truth.version(),
                  truth.date(),
                  truth.pages(),
                  truth.digest().toString().substring(0, 12),
                  Objects.toString(truth.note(), "")));
    }
  }
}
