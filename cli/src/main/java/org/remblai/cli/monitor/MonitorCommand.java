package org.remblai.cli.monitor;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.report.PageAssessor;
import org.remblai.assessment.report.Prediction;
import org.remblai.cli.read.ReadFlags;
import org.remblai.cli.score.OcrPages;
import org.remblai.cli.terminal.ExitCode;
import org.remblai.cli.terminal.Words;
import org.remblai.common.document.Document;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.task.Task;
import org.remblai.register.monitor.Alert;
import org.remblai.register.monitor.Monitor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code remblai monitor}. */
@Command(
    name = "monitor",
    description = {
      "Read predictions in their order, with no truth, and say where they go bad.",
      "It learns what is normal from the first pages. The exit code is 1 if there is an alert."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  remblai monitor --prediction out.jsonl",
      "  remblai monitor --task task.yaml --pages ocr/ --prediction out.jsonl --json"
    })
public final class MonitorCommand implements Callable<Integer> {
  /** With fewer pages than this, even a plain change cannot be told from chance. */
  private static final int FEWEST_PAGES = 30;

  private record Output(List<Alert> alerts, long pages, List<String> warnings) {}

  @Spec CommandSpec spec;

  @Option(
      names = "--task",
      paramLabel = "FILE",
      description = "Where the records are, and the schema that they should obey.")
  @Nullable Path taskFile;

  @Option(
      names = "--prediction",
      required = true,
      paramLabel = "SET",
      description = "JSON Lines in order of arrival, or any other document set.")
  Path predictionPath;

  @Option(
      names = "--pages",
      paramLabel = "DIR",
      description = "The OCR pages: also watch grounding, claimed text and the OCR's confidence.")
  @Nullable Path pagesPath;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Mixin ReadFlags reading;

  private final Monitor monitor = new Monitor();
  private final List<Alert> alerts = new ArrayList<>();
  private final Set<String> watched = new HashSet<>();
  private long repeated;
  private long refused;

  @Override
  public Integer call() {
    Task task = taskFile == null ? Task.unnamed() : Task.read(taskFile);
    DocumentSet predictions = DocumentSet.open(predictionPath, task);
    List<String> warnings = new ArrayList<>();
    try (OcrPages sources = pagesPath == null ? null : new OcrPages()) {
      if (sources != null) {
        sources.read(requireNonNull(pagesPath), reading, task, predictions, err());
      }
      PageAssessor assessor = new PageAssessor(task, null);
      predictions.stream(document -> watch(document, assessor, sources), this::refuse);
      if (monitor.pages() == 0) {
        throw new BadInputException(predictionPath + ": it holds no prediction; check the path");
      }
      if (sources != null) {
        sources
            .lacking(requireNonNull(pagesPath), "the predictions")
            .ifPresent(ids -> warnings.add("watched with no grounding, having no page: " + ids));
        refused += sources.allRead() ? 0 : 1;
      }
    }
    if (repeated > 0) {
      warnings.add(
          "a page is watched once, so %s with an earlier line's id went unwatched"
              .formatted(Words.count(repeated, "line")));
    }
    if (alerts.isEmpty() && monitor.pages() < FEWEST_PAGES) {
      warnings.add("under " + FEWEST_PAGES + " pages are too few to tell a change from chance");
    }
    print(warnings);
    return !alerts.isEmpty()
        ? ExitCode.CHECK_FAILED
        : refused > 0 ? ExitCode.BAD_INPUT : ExitCode.DONE;
  }

  private void watch(Document document, PageAssessor assessor, @Nullable OcrPages sources) {
    if (!watched.add(document.id())) {
      repeated++;
      return;
    }
    OcrPages.Source source = sources == null ? null : sources.take(document.id());
    PageResult result =
        assessor
            .assessOrFail(
                source == null ? null : source.page(),
                source == null ? null : source.next(),
                null,
                Prediction.imported(document))
            .result();
    Optional<Alert> alert = monitor.watch(document.id(), result);
    alert.ifPresent(alerts::add);
    if (!json) {
      alert.ifPresent(this::print);
    }
  }

  private void refuse(String cause) {
    refused++;
    err().println("remblai: " + cause);
  }

  private void print(Alert alert) {
    out().println(Words.printable(alert.sentence()));
    out()
        .println(
            Words.printable(
                "  Seen at position %d, %s into the change. Look at %s."
                    .formatted(
                        alert.position(),
                        Words.count(alert.position() - alert.since() + 1, "page"),
                        String.join(", ", alert.examples()))));
    out().flush();
  }

  private void print(List<String> warnings) {
    if (json) {
      out().println(Json.tree(new Output(alerts, monitor.pages(), warnings)).toPrettyString());
    } else {
      out()
          .println(
              (alerts.isEmpty() ? "No alert" : Words.count(alerts.size(), "alert"))
                  + " in "
                  + Words.count(monitor.pages(), "page")
                  + ".");
    }
    warnings.forEach(warning -> err().println("remblai: warning: " + warning));
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
