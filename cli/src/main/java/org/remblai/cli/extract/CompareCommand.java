package org.remblai.cli.extract;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.assessment.report.PageAssessor;
import org.remblai.cli.read.ReadFlags;
import org.remblai.cli.read.TaskPages;
import org.remblai.cli.terminal.ExitCode;
import org.remblai.cli.terminal.ProgressBar;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.document.Answers;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.DocumentsByPage;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Measure;
import org.remblai.common.task.Task;
import org.remblai.common.text.Decoding;
import org.remblai.extractor.client.ModelCatalog;
import org.remblai.extractor.model.Model;
import org.remblai.extractor.selection.Candidate;
import org.remblai.extractor.selection.ModelSelection;
import org.remblai.extractor.selection.Trial;
import org.remblai.extractor.tagger.training.TrainingPage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Chooses among prompts and models on some pages, and reports on the others. */
@Command(
    name = "compare",
    description = {
      "Compare tasks, prompts and models against truth.",
      "Every combination is tried on some of the pages. The best by soft_f1 is then measured on the"
          + " others, beside the no-model baseline, so that choosing does not flatter its figure."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  remblai compare --task task.yaml --model smollm2-135m --model smollm2-360m --truth t.jsonl pages/",
      "  remblai compare --task task.yaml --prompt short.txt --prompt long.txt --truth t.jsonl pages/"
    })
public final class CompareCommand implements Callable<Integer> {

  @Spec CommandSpec spec;

  @Option(
      names = "--task",
      required = true,
      paramLabel = "FILE",
      description = "A task; the first says how to score.")
  List<Path> taskFiles;

  @Option(
      names = "--prompt",
      paramLabel = "FILE",
      description = "A prompt to try in place of the task's.")
  List<Path> prompts = new ArrayList<>();

  @Option(names = "--model", paramLabel = "MODEL", description = ModelOption.DESCRIPTION)
  List<String> models = new ArrayList<>();

  @Option(names = "--truth", required = true, paramLabel = "SET", description = "The pages' truth.")
  Path truthPath;

  @Option(
      names = "--choose",
      paramLabel = "N",
      description = "How many pages to choose on; by default, half.")
  @Nullable Integer choose;

  @Option(names = "--seed", paramLabel = "S", description = "Draws those pages; by default, 0.")
  long seed;

  @Option(
      names = "--cache",
      paramLabel = "DIR",
      description = "Keep the models' replies here, and reuse them.")
  @Nullable Path cache;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Parameters(paramLabel = "PAGE", arity = "1..*", description = "OCR files or folders.")
  List<Path> paths;

  @Mixin ReadFlags reading;

  @Override
  public Integer call() {
    Task first = Task.read(taskFiles.get(0));
    Instrument.check(first.compare());
    List<Candidate> candidates = candidates();
    List<TrainingPage> pages = unseen(pages(first), candidates);
    print(ModelSelection.of(first, candidates, pages, choose, seed, this::run));
    return ExitCode.DONE;
  }

  private List<Candidate> candidates() {
    List<String> installed =
        (models.isEmpty() ? Stream.of(ModelCatalog.DEFAULT) : models.stream())
            .map(model -> ModelOption.install(model, spec.commandLine().getErr()))
            .filter(model -> !model.equals(ModelCatalog.NONE))
            .distinct()
            .toList();
    Map<String, Task> tasks = new LinkedHashMap<>();
    taskFiles.forEach(file -> tasks.put(file.toString(), Task.read(file)));
    Map<String, String> texts = new LinkedHashMap<>();
    prompts.forEach(file -> texts.put(file.toString(), Decoding.read(file).replace("\r\n", "\n")));
    return Candidate.combine(tasks, texts, installed, ModelCatalog.open()::isTagger);
  }

  /** The pages that have truth. */
  private List<TrainingPage> pages(Task task) {
    DocumentsByPage truth = new DocumentsByPage(false);
    DocumentSet.open(truthPath, task).forEach(truth::add);
    List<TrainingPage> pages = new ArrayList<>();
    TaskPages.read(
        paths,
        reading,
        task,
        spec.commandLine().getErr(),
        (page, next) ->
            Optional.ofNullable(truth.take(page.id()))
                .ifPresent(
                    known -> pages.add(new TrainingPage(page, next, Answers.first(known.data())))));
    return pages;
  }

  /** No candidate is tried on a page that one of them learnt from. */
  private List<TrainingPage> unseen(List<TrainingPage> pages, List<Candidate> candidates) {
    List<TrainingPage> unseen = new ArrayList<>(pages);
    for (Candidate candidate : candidates) {
      if (candidate.method().needsTagger()) {
        try (Model tagger = ModelCatalog.open().model(candidate.model())) {
          unseen.removeIf(each -> tagger.learntFrom(each.page()));
        }
      }
    }
    if (unseen.size() < pages.size()) {
      spec.commandLine()
          .getErr()
          .println(
              "note: left out "
                  + Words.count(pages.size() - unseen.size(), "page")
                  + " that a tagger learnt from");
    }
    return unseen;
  }

  private Trial run(Candidate candidate, List<TrainingPage> pages, PageAssessor assessor) {
    PrintWriter err = spec.commandLine().getErr();
    try (Model model = ModelOption.open(candidate.model(), cache, err);
        ProgressBar bar = new ProgressBar(err, candidate.name())) {
      return Trial.run(
          candidate,
          model,
          pages,
          assessor,
          done -> bar.show(done, pages.size(), done + " of " + pages.size() + " pages"));
    }
  }

  private void print(ModelSelection report) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.tree(report).toPrettyString());
      return;
    }
    out.println("Choosing on " + String.join(", ", report.choosingPages()));
    print(report.choosing(), out);
    out.println(
        "\nChosen: "
            + report.chosen()
            + "\n\nReported on "
            + String.join(", ", report.reportingPages()));
    print(report.reporting(), out);
  }

  private static void print(List<Trial> trials, PrintWriter out) {
    Table table =
        new Table()
            .row(
                "system",
                "soft_f1",
                "95% interval",
                "imq",
                "failed pages",
                "tokens in",
                "out",
                "seconds");
    for (Trial trial : trials) {
      Measure headline = trial.headline();
      table.row(
          trial.system(),
          Decimals.of(headline.value()),
          Decimals.interval(headline),
          Decimals.of(requireNonNull(trial.metrics().get("imq")).value()),
          trial.failed(),
          trial.usage().tokensIn(),
          trial.usage().tokensOut(),
          Math.round(trial.usage().milliseconds() / 1000.0));
    }
    table.print(out);
  }
}
