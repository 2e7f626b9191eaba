package org.remblai.cli.score;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.PageScore;
import org.remblai.aligner.set.SetScore;
import org.remblai.aligner.set.SetScorer;
import org.remblai.cli.terminal.Table;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fraction;
import org.remblai.common.task.Task;
import org.remblai.register.scope.PageCounts;
import org.remblai.register.scope.Purpose;
import org.remblai.register.scope.Scope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code remblai score}. */
@Command(
    name = "score",
    description = "Measure predictions against truth. No server is needed.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  remblai score --truth truth.json --prediction reply.json --details",
      "  remblai score --task task.yaml --truth truth/ --prediction out.jsonl --fail-under imq=0.9",
      "  remblai score --truth truth.csv --prediction new.jsonl --baseline old.jsonl"
    })
public final class ScoreCommand implements Callable<Integer> {
  private static final int IDS_SHOWN = 5;

  @Spec CommandSpec spec;

  @Option(
      names = "--task",
      paramLabel = "FILE",
      description = "How to compare. Without it, that is inferred from the truth.")
  @Nullable Path taskFile;

  @Option(
      names = "--truth",
      required = true,
      paramLabel = "SET",
      description = "A JSON file, a folder of them, JSON Lines, or a CSV or TSV table.")
  Path truthPath;

  @Option(
      names = "--prediction",
      required = true,
      paramLabel = "SET",
      description = "The same kinds.")
  Path predictionPath;

  @Option(
      names = "--baseline",
      paramLabel = "SET",
      description = "Other predictions: show the gain over them, with a paired interval.")
  @Nullable Path baselinePath;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Option(names = "--details", description = "Add each page's figures and findings.")
  boolean details;

  @Option(names = "--pairs", paramLabel = "FILE", description = "Write the pairs as CSV.")
  @Nullable Path pairsFile;

  @Option(names = "--findings", paramLabel = "FILE", description = "Write the findings as CSV.")
  @Nullable Path findingsFile;

  @Mixin Gates gates;

  @Override
  public Integer call() throws IOException {
    try {
      return score();
    } catch (OutOfMemoryError e) {
      throw new BadInputException(
          "a page of "
              + truthPath
              + " does not fit in memory; split it, or set REMBLAI_JAVA_OPTS=-Xmx8g",
          e);
    }
  }

  private int score() throws IOException {
    Task task = taskFile == null ? Task.unnamed() : Task.read(taskFile);
    Instrument.check(task.compare());
    checkOutputs();
    DocumentSet truth = DocumentSet.open(truthPath, task, DocumentSet.open(predictionPath, task));
    DocumentSet prediction = DocumentSet.open(predictionPath, task, truth);
    Instrument instrument = SetScorer.instrument(task.compare(), truth);
    try (PageReports pages = new PageReports()) {
      SortedMap<String, Map<String, Fraction>> fractions = new ConcurrentSkipListMap<>();
      BiConsumer<String, PageScore> keep =
          (id, page) -> {
            if (page.details() != null) {
              pages.add(id, page.details());
            }
            if (baselinePath != null) {
              fractions.put(id, page.metrics().metrics());
            }
          };
      boolean detailed = details || pairsFile != null || findingsFile != null;
      SetScore score = new SetScorer(instrument, detailed, keep).score(truth, prediction);
      if (score.figures().metrics().isEmpty()) {
        throw new BadInputException(
            score.learnt() > 0
                ? truthPath
                    + ": the system learnt from every page that has truth; score it on other pages"
                : truthPath + ": the truth holds no document; check the path");
      }
      Baseline baseline =
          baselinePath == null ? null : baseline(baselinePath, task, truth, instrument, fractions);
      if (pairsFile != null) {
        pages.writePairs(pairsFile);
      }
      if (findingsFile != null) {
        pages.writeFindings(findingsFile);
      }
      print(scope(task, instrument, score), score, baseline, pages);
      warn("", score);
      return gates.check(score.figures(), spec.commandLine().getErr());
    }
  }

  private void checkOutputs() throws IOException {
    List<Path> taken = new ArrayList<>();
    for (Path file :
        Stream.of(taskFile, truthPath, predictionPath, baselinePath)
            .filter(Objects::nonNull)
            .toList()) {
      taken.add(real(file));
    }
    for (Path file : Stream.of(pairsFile, findingsFile).filter(Objects::nonNull).toList()) {
      if (taken.contains(real(file))) {
        throw new BadInputException(file + ": the command names this file twice; write to another");
      }
      taken.add(real(file));
    }
  }

  private static Path real(Path file) throws IOException {
    return Files.isRegularFile(file) ? file.toRealPath() : file.toAbsolutePath().normalize();
  }

  private Baseline baseline(
      Path path,
      Task task,
      DocumentSet truth,
      Instrument instrument,
      SortedMap<String, Map<String, Fraction>> ours) {
    SortedMap<String, Map<String, Fraction>> theirs = new ConcurrentSkipListMap<>();
    SetScore score =
        new SetScorer(instrument, false, (id, page) -> theirs.put(id, page.metrics().metrics()))
            .score(truth, DocumentSet.open(path, task, truth));
    warn("baseline: ", score);
    return Baseline.of(
        Scope.MeasuredSystem.ofImport(name(path), score.prediction()),
        score.figures(),
        ours,
        theirs);
  }

  private Scope scope(Task task, Instrument instrument, SetScore score) {
    PageCounts pages =
        new PageCounts(
            score.scored(),
            score.missed().size(),
            score.withoutTruth().size(),
            0,
            0,
            score.learnt());
    return new Scope(
        task.name(),
        new Scope.Corpus(name(truthPath), score.corpus(), pages),
        new Scope.Truth(null, score.truth(), null),
        instrument.toJson(),
        Scope.MeasuredSystem.ofImport(name(predictionPath), score.prediction()),
        Purpose.PRODUCTION);
  }

  private void print(Scope scope, SetScore score, @Nullable Baseline baseline, PageReports pages)
      throws IOException {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      printJson(out, Report.json(scope, score.figures()), score, baseline, pages);
    } else {
      Report.print(out, scope, score.figures(), false);
      if (baseline != null) {
        baseline.print(out);
      }
      if (details) {
        pages.print(out);
      }
    }
    out.flush();
  }

  private void printJson(
      PrintWriter out,
      ObjectNode report,
      SetScore score,
      @Nullable Baseline baseline,
      PageReports pages)
      throws IOException {
    try (JsonGenerator writer = Json.MAPPER.createGenerator(out)) {
      writer.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).useDefaultPrettyPrinter();
      writer.writeStartObject();
      for (Map.Entry<String, JsonNode> member : report.properties()) {
        writer.writeObjectField(member.getKey(), member.getValue());
      }
      writer.writeObjectField("without_prediction", score.missed());
      writer.writeObjectField("without_truth", score.withoutTruth());
      writer.writeObjectField("warnings", score.warnings());
      if (baseline != null) {
        writer.writeObjectField("baseline", baseline);
      }
      if (details) {
        writer.writeFieldName("pages");
        pages.write(writer);
      }
      writer.writeEndObject();
    }
    out.println();
  }

  private void warn(String about, SetScore score) {
    List<String> warnings = new ArrayList<>(score.warnings());
    if (!score.missed().isEmpty()) {
      warnings.add("counted as wholly missed, having no prediction: " + some(score.missed()));
    }
    if (!score.withoutTruth().isEmpty()) {
      warnings.add("not scored, having no truth: " + some(score.withoutTruth()));
    }
    Table lines = new Table();
    warnings.forEach(warning -> lines.row("remblai: warning: " + about + warning));
    lines.print(spec.commandLine().getErr());
  }

  private static String some(List<String> ids) {
    return ids.size() <= IDS_SHOWN
        ? String.join(", ", ids)
        : String.join(", ", ids.subList(0, IDS_SHOWN))
            + " and "
            + (ids.size() - IDS_SHOWN)
            + " more";
  }

  private static String name(Path set) {
    String name = String.valueOf(set.toAbsolutePath().normalize().getFileName());
    return Files.isDirectory(set) ? name : name.replaceFirst("(?<=.)\\.[^.]*$", "");
  }
}
