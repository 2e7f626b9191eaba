package org.remblai.cli.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.instrument.ThresholdSweep;
import org.remblai.cli.collection.PageUpload;
import org.remblai.cli.read.ReadFlags;
import org.remblai.cli.score.Gates;
import org.remblai.cli.score.Report;
import org.remblai.cli.score.SweepPoint;
import org.remblai.cli.server.ServerOption;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.scope.Purpose;
import org.remblai.common.task.Task;
import org.remblai.extractor.client.ModelCatalog;
import org.remblai.extractor.panel.Panel;
import org.remblai.ingest.protocol.RunRequest;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Standing;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "run",
    sortOptions = false,
    description = {
      "Send pages through the services, and print their measurement once it is in the ledger.",
      "The local deployment is started if need be, and left up. The run stays open for new pages and truth."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  remblai run --task task.yaml --pages ocr/ --truth truth.jsonl --limit 5",
      "  remblai run --task task.yaml --pages ocr/ --truth truth/ --prediction elsewhere.jsonl",
      "  remblai run --task task.yaml --pages volume/mets.xml --collection bottin --model none"
    })
public final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--task",
      required = true,
      paramLabel = "FILE",
      description = "What to extract, and how to compare it.")
  Path task;

  @Option(
      names = "--pages",
      required = true,
      paramLabel = "DIR",
      description = "OCR files: a folder, a file, a ZIP, a METS file or a manifest.")
  Path pages;

  @Option(
      names = "--truth",
      paramLabel = "SET",
      description = "The collection's truth from now on. Default: the truth that it has.")
  @Nullable Path truth;

  @Option(
      names = "--model",
      paramLabel = "MODEL",
      description =
          "As for extract. Default: the task's panel, or else " + ModelCatalog.DEFAULT + ".")
  @Nullable String model;

  @Option(
      names = "--prediction",
      paramLabel = "SET",
      description = "Predictions made elsewhere, in place of a model.")
  @Nullable Path prediction;

  @Option(
      names = "--calibration",
      paramLabel = "FILE",
      description = "For the task's panel, as `remblai vote` saves it.")
  @Nullable Path calibration;

  @Option(
      names = "--collection",
      paramLabel = "NAME",
      description = "Default: the name of the pages' folder.")
  @Nullable String collection;

  @Option(
      names = "--system",
      paramLabel = "NAME",
      description = "Default: the name of the model or of the import, or \"panel\".")
  @Nullable String system;

  @Option(
      names = "--purpose",
      paramLabel = "PURPOSE",
      description = "production (the default) or diagnostic.")
  Purpose purpose = Purpose.PRODUCTION;

  @Option(names = "--limit", paramLabel = "N", description = "Take only the first N pages.")
  @Nullable Integer limit;

  @Option(
      names = "--sweep",
      paramLabel = "SETTING=A,B",
      description =
          "As for score: one diagnostic measurement for each value, such as threshold=0.3,0.5,0.7. No model is asked twice.")
  @Nullable String sweep;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Mixin ReadFlags reading;
  @Mixin Gates gates;
  @Mixin ServerOption server;

  @Override
  public Integer call() {
    Task read = Task.read(task);
    if (sweep != null) {
      ThresholdSweep.variants(read, sweep);
    }
    PrintWriter out = spec.commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    RunRequest request =
        new RunSubmission(
                read,
                pages,
                reading.options(read.unit()),
                truth,
                contender(read),
                collection == null ? PageUpload.nameOf(pages) : collection,
                system,
                purpose,
                limit)
            .send(server, err);
    Standing standing = measure(request, err);
    LedgerEntry entry = standing.entry();
    print(out, standing, sweep == null ? List.of() : swept(request, entry, sweep, err));
    return gates.check(entry.figures(), err);
  }

  private List<SweepPoint> swept(
      RunRequest request, LedgerEntry plain, String settings, PrintWriter err) {
    JsonNode instrument = plain.scope().instrument();
    if (instrument == null) {
      throw new BadInputException(
          "--sweep " + settings + ": the collection has no truth to score against; give --truth");
    }
    List<SweepPoint> points = new ArrayList<>();
    for (ThresholdSweep.Variant variant :
        ThresholdSweep.variants(Task.fromJson(request.task()), settings)) {
      variant.check(Instrument.fromJson(instrument));
      LedgerEntry entry =
          measure(
                  new RunRequest(
                      request.collection(),
                      variant.task().toJson(),
                      request.model(),
                      request.imported(),
                      request.calibration(),
                      request.system(),
                      Purpose.DIAGNOSTIC,
                      request.limit()),
                  err)
              .entry();
      points.add(new SweepPoint(variant.setting(), entry.scope(), entry.metrics()));
    }
    return points;
  }

  private Standing measure(RunRequest request, PrintWriter err) {
    Standing standing = new RunWait(server.api(), request, err).measurement();
    err.println("Measurement " + standing.entry().id() + " is in the ledger.");
    return standing;
  }

  private void print(PrintWriter out, Standing standing, List<SweepPoint> points) {
    LedgerEntry entry = standing.entry();
    if (json) {
      ObjectNode report =
          Report.json(entry.scope(), entry.figures())
              .put("measurement", entry.id())
              .put("status", standing.status().toString())
              .put("trial", standing.trial());
      out.println(
          (points.isEmpty() ? report : report.set("sweep", Json.tree(points))).toPrettyString());
    } else {
      SweepPoint.print(out, entry.scope(), entry.figures(), points, false);
      out.printf(
          "%nMeasurement %d is %s: %s.%n", entry.id(), standing.status(), standing.meaning());
    }
  }

  private SystemOptions contender(Task read) {
    if (model != null && prediction != null) {
      throw new BadInputException("--model and --prediction are two systems; give one of them");
    }
    if (model == null && prediction == null && Panel.isIn(read)) {
      return new SystemOptions.Voted(task, calibration);
    }
    if (calibration != null) {
      throw new BadInputException(
          "--calibration weighs the voters of a panel; list them in the task's panel.voters, and give neither --model nor --prediction");
    }
    return prediction != null
        ? new SystemOptions.Imported(prediction)
        : new SystemOptions.Asked(Objects.requireNonNullElse(model, ModelCatalog.DEFAULT));
  }
}
