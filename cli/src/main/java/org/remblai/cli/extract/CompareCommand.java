package org.remblai.cli.extract;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.cli.read.ReadFlags;
import org.remblai.cli.read.TaskPages;
import org.remblai.cli.terminal.ExitCode;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.digest.Sha256;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Measure;
import org.remblai.common.task.Task;
import org.remblai.common.text.Decoding;
import org.remblai.extractor.client.ModelCatalog;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.Model;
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
  private record Report(
      JsonNode instrument,
      List<String> choosingPages,
      List<Trial> choosing,
      String chosen,
      List<String> reportingPages,
      List<Trial> reporting) {}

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
    List<Trial.Candidate> candidates = candidates();
    List<Trial.Case> cases = unseen(cases(first), candidates);
    int split = choose == null ? cases.size() / 2 : choose;
    if (split < 1 || split >= cases.size()) {
      throw new BadInputException(
          "pages with truth: %s, to choose on: %s; leave at least one to choose on and one to report on"
              .formatted(cases.size(), split));
    }
    List<Trial.Case> choosing = cases.subList(0, split);
    List<Trial.Case> reporting = cases.subList(split, cases.size());
    Instrument instrument =
        Instrument.resolve(first.compare(), cases.stream().map(Trial.Case::truth).toList());
    Scorer scorer = new Scorer(instrument);

    List<Trial> trials = run(candidates.stream(), choosing, scorer);
    Trial best =
        Collections.max(
            trials,
            Comparator.comparingDouble(
                trial -> Objects.requireNonNullElse(trial.headline().value(), 0.0)));
    Trial.Candidate winner = candidates.get(trials.indexOf(best));
    List<Trial> reported =
        run(
            candidates.stream()
                .filter(c -> c.equals(winner) || c.model().equals(ModelCatalog.NONE)),
            reporting,
            scorer);
    print(
        new Report(
            instrument.toJson(), ids(choosing), trials, winner.name(), ids(reporting), reported));
    return ExitCode.DONE;
  }

  /** The baselines come first, so that a model must beat them to be chosen. */
  private List<Trial.Candidate> candidates() {
    List<Trial.Candidate> baselines = new ArrayList<>();
    List<Trial.Candidate> others = new ArrayList<>();
    List<String> installed =
        (models.isEmpty() ? Stream.of(ModelCatalog.DEFAULT) : models.stream())
            .map(model -> ModelOption.install(model, spec.commandLine().getErr()))
            .filter(model -> !model.equals(ModelCatalog.NONE))
            .distinct()
            .toList();
    for (Path file : taskFiles) {
      Task task = Task.read(file);
      Method method = Method.of(task);
      String label = taskFiles.size() > 1 ? file + ", " : "";
      if (!method.needsModel()) {
        baselines.add(new Trial.Candidate(label + ModelCatalog.NONE, method, ModelCatalog.NONE));
      }
      Map<String, Method> variants =
          new LinkedHashMap<>(prompts.isEmpty() ? Map.of(label, method) : Map.of());
      for (Path prompt : prompts) {
        ObjectNode variant =
            ((ObjectNode) task.toJson()).put("prompt", Decoding.read(prompt).replace("\r\n", "\n"));
        variants.put(label + prompt + ", ", Method.of(Task.fromJson(variant)));
      }
      variants.forEach(
          (name, variant) ->
              installed.stream()
                  .filter(model -> ModelCatalog.open().isTagger(model) == variant.needsTagger())
                  .forEach(model -> others.add(new Trial.Candidate(name + model, variant, model))));
    }
    for (String model : installed) {
      if (others.stream().noneMatch(candidate -> candidate.model().equals(model))) {
        throw new BadInputException(
            "no task suits the model "
                + model
                + "; a tagger goes with strategy: tagger, and a language model with the others");
      }
    }
    baselines.addAll(others);
    if (baselines.isEmpty()) {
      throw new BadInputException(
          "these tasks need a model, and none is given; name one with --model");
    }
    return baselines;
  }

  /** The pages that have truth, in an order that only the seed and their ids decide. */
  private List<Trial.Case> cases(Task task) {
    Map<String, JsonNode> truth = new HashMap<>();
    DocumentSet.open(truthPath, task)
        .forEach(document -> truth.put(document.id(), document.data()));
    SortedMap<String, Trial.Case> drawn = new TreeMap<>();
    TaskPages.read(
        paths,
        reading,
        task,
        spec.commandLine().getErr(),
        (page, next) ->
            Optional.ofNullable(truth.get(page.id()))
                .ifPresent(
                    data ->
                        drawn.put(
                            Sha256.ofJson(List.of(seed, page.id())),
                            new Trial.Case(page, next, data))));
    return List.copyOf(drawn.values());
  }

  /** No candidate is tried on a page that one of them learnt from. */
  private List<Trial.Case> unseen(List<Trial.Case> cases, List<Trial.Candidate> candidates) {
    List<Trial.Case> unseen = new ArrayList<>(cases);
    for (Trial.Candidate candidate : candidates) {
      if (candidate.method().needsTagger()) {
        try (Model tagger = ModelCatalog.open().model(candidate.model())) {
          unseen.removeIf(each -> tagger.learntFrom(each.page()));
        }
      }
    }
    if (unseen.size() < cases.size()) {
      spec.commandLine()
          .getErr()
          .println(
              "note: left out "
                  + Words.count(cases.size() - unseen.size(), "page")
                  + " that a tagger learnt from");
    }
    return unseen;
  }

  private List<Trial> run(
      Stream<Trial.Candidate> candidates, List<Trial.Case> cases, Scorer scorer) {
    return candidates
        .map(candidate -> Trial.run(candidate, cases, scorer, cache, spec.commandLine().getErr()))
        .toList();
  }

  private void print(Report report) {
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

  private static List<String> ids(List<Trial.Case> cases) {
    return cases.stream().map(each -> each.page().id()).sorted().toList();
  }
}
