package org.remblai.cli.rank;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.aligner.set.SetScore;
import org.remblai.aligner.set.SetScorer;
import org.remblai.cli.collection.PageUpload;
import org.remblai.cli.collection.SetNames;
import org.remblai.cli.score.Warnings;
import org.remblai.cli.server.Api;
import org.remblai.cli.server.ServerOption;
import org.remblai.cli.terminal.ExitCode;
import org.remblai.cli.terminal.Words;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.measure.PageFractions;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;
import org.remblai.common.task.Task;
import org.remblai.register.cost.Efforts;
import org.remblai.register.cost.Rates;
import org.remblai.register.rank.Contestant;
import org.remblai.register.rank.Ranking;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code remblai rank}. */
@Command(
    name = "rank",
    description = "Put systems in order on one truth, and say which are tied with the best.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  remblai rank --truth truth.jsonl predictions/*.jsonl",
      "  remblai rank --task task.yaml --truth truth/ --markdown small=out-1/ large=out-2/",
      "  remblai rank --collection cards --csv > ranking.csv"
    })
public final class RankCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--task",
      paramLabel = "FILE",
      description = "How to compare. Without it, that is inferred from the truth.")
  @Nullable Path taskFile;

  @Option(names = "--truth", paramLabel = "SET", description = "The truth, as for score.")
  @Nullable Path truthPath;

  @Parameters(
      paramLabel = "SET",
      description = "The predictions of each system. It is named after its file, or as NAME=FILE.")
  List<String> sets = new ArrayList<>();

  @Option(names = "--anls-star", description = "Also give anls_star.")
  boolean anlsStar;

  @Option(
      names = "--collection",
      paramLabel = "NAME",
      description =
          "In place of files: the systems that the register has measured like its newest measurement there.")
  @Nullable String collection;

  @Mixin ServerOption server;

  @ArgGroup Format format = new Format();

  static final class Format {
    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Option(names = "--markdown", description = "Print a Markdown table.")
    boolean markdown;

    @Option(names = "--csv", description = "Print CSV.")
    boolean csv;
  }

  @Override
  public Integer call() throws IOException {
    Ranking ranking = ranking();
    PrintWriter out = spec.commandLine().getOut();
    RankingTable table = new RankingTable(ranking);
    if (format.json) {
      out.println(Json.tree(ranking).toPrettyString());
    } else if (format.csv) {
      table.printCsv(out);
      ranking.notes().forEach(note -> spec.commandLine().getErr().println(Words.printable(note)));
    } else {
      table.print(out, format.markdown);
    }
    return ExitCode.DONE;
  }

  private Ranking ranking() {
    if (collection != null
        && truthPath == null
        && taskFile == null
        && sets.isEmpty()
        && !anlsStar) {
      return server.api().get(Api.route("ranking?collection=%s", collection), Ranking.class);
    }
    if (collection != null || truthPath == null || sets.isEmpty()) {
      throw new BadInputException(
          "rank needs --truth and the systems' predictions, or --collection alone");
    }
    return ofFiles(truthPath, SetNames.of(sets));
  }

  private Ranking ofFiles(Path truthFile, Map<String, Path> files) {
    Task task = taskFile == null ? Task.unnamed() : Task.read(taskFile);
    Instrument.check(task.compare());
    DocumentSet truth =
        DocumentSet.Pair.open(truthFile, files.values().iterator().next(), task).truth().held();
    Map<String, DocumentSet> predictions = new LinkedHashMap<>();
    files.forEach((name, file) -> predictions.put(name, DocumentSet.open(file, task, truth)));
    Instrument settled = SetScorer.instrument(task, truth, predictions.values());
    Instrument instrument = anlsStar ? settled.withAnlsStar() : settled;
    List<Contestant> contestants = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    predictions.forEach(
        (name, predicted) -> {
          PageFractions pages = Contestant.noPages();
          Efforts efforts = new Efforts();
          SetScorer.Listener keep =
              (page, prediction, scored) -> {
                pages.add(page.id(), scored.metrics());
                if (prediction != null && prediction.usage() != null) {
                  synchronized (efforts) {
                    efforts.count(prediction.usage(), 1);
                  }
                }
              };
          SetScore score =
              new SetScorer(
                      instrument,
                      SetScorer.PageScorer.of(new Scorer(instrument, task), false),
                      keep)
                  .score(truth, predicted);
          Scope scope =
              score.scope(
                  task, instrument, PageUpload.nameOf(truthFile), name, Purpose.PRODUCTION, null);
          contestants.add(
              new Contestant(
                  null, scope, score.figures(scope), efforts.cost(Rates.UNKNOWN), pages));
          score.warnings().forEach(warning -> notes.add(name + ": " + warning + "."));
          Warnings.print(spec.commandLine().getErr(), name + ": ", Warnings.ofPages(score));
        });
    return Ranking.of(contestants, notes);
  }
}
