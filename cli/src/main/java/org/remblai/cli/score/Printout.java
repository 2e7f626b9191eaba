package org.remblai.cli.score;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.set.SetScore;
import org.remblai.aligner.set.Slices;
import org.remblai.cli.terminal.Table;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Figures;
import org.remblai.common.scope.Scope;

/**
 * All that {@code score} prints on standard output.
 *
 * @param estimate null unless one was asked for
 * @param slices null unless they were asked for
 * @param sweep empty unless one was asked for
 * @param pages null unless details were asked for
 */
record Printout(
    Scope scope,
    SetScore score,
    @Nullable CollectionEstimate estimate,
    @Nullable Baseline baseline,
    @Nullable Slices slices,
    List<SweepPoint> sweep,
    @Nullable DetailsFile pages) {
  void print(PrintWriter out, boolean json) throws IOException {
    if (json) {
      printJson(out);
    } else {
      printText(out, tables());
    }
    out.flush();
  }

  /** {@code failures} are those of the gates, or null if none was set. */
  void printMarkdown(PrintWriter out, @Nullable List<String> failures, List<String> warnings) {
    StringWriter rest = new StringWriter();
    printText(new PrintWriter(rest), List.of());
    new MarkdownSummary(scope, score.figures(scope), failures, warnings)
        .print(out, tables(), rest.toString());
  }

  private void printText(PrintWriter out, List<Table> tables) {
    SweepPoint.print(out, scope, score.figures(scope), sweep, false);
    if (estimate != null) {
      estimate.print(out);
    }
    for (Table table : tables) {
      out.println();
      table.print(out);
    }
    if (pages != null) {
      pages.print(out);
    }
  }

  private List<Table> tables() {
    List<Table> tables = new ArrayList<>();
    if (!score.unreadable().isEmpty()) {
      Table table = new Table().row("counted as missed", "its prediction cannot be read");
      score.unreadable().forEach(table::row);
      tables.add(table);
    }
    if (baseline != null) {
      tables.add(baseline.table());
    }
    if (slices != null) {
      tables.add(SliceTable.of(slices));
    }
    return tables;
  }

  private void printJson(PrintWriter out) throws IOException {
    try (JsonGenerator writer = Json.MAPPER.createGenerator(out)) {
      writer.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).useDefaultPrettyPrinter();
      writer.writeStartObject();
      Figures figures = score.figures(scope);
      for (Map.Entry<String, JsonNode> member : Report.json(scope, figures).properties()) {
        writer.writeObjectField(member.getKey(), member.getValue());
      }
      if (estimate != null) {
        estimate.write(writer);
      }
      writer.writeObjectField("without_prediction", score.missed());
      writer.writeObjectField("without_truth", score.withoutTruth());
      if (!score.unreadable().isEmpty()) {
        writer.writeObjectField("unreadable", score.unreadable());
      }
      if (!score.respelled().isEmpty()) {
        writer.writeObjectField("paired_ids", score.respelled());
      }
      writer.writeObjectField(
          "warnings",
          Stream.concat(score.warnings().stream(), figures.surprises().stream()).toList());
      if (baseline != null) {
        writer.writeObjectField("baseline", baseline);
      }
      if (slices != null) {
        writer.writeObjectField("by", slices.by());
        writer.writeObjectField("slices", slices.slices());
      }
      if (!sweep.isEmpty()) {
        writer.writeObjectField("sweep", sweep);
      }
      if (pages != null) {
        writer.writeFieldName("pages");
        pages.write(writer);
      }
      writer.writeEndObject();
    }
    out.println();
  }
}
