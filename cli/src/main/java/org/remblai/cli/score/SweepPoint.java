package org.remblai.cli.score;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.remblai.cli.terminal.Table;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.scope.Scope;

/** The figures at one setting of {@code --sweep}. Their scope says that they are diagnostic. */
public record SweepPoint(String setting, Scope scope, Map<String, Measure> metrics) {
  private static final List<String> SHOWN =
      Stream.of(Metric.SOFT_F1, Metric.F1, Metric.RECALL, Metric.RECALL_INCLUSION, Metric.PRECISION)
          .map(Metric::key)
          .toList();

  /** Prints a measurement, and the sweep beside it if there is one. */
  public static void print(
      PrintWriter out, Scope scope, Figures figures, List<SweepPoint> points, boolean json) {
    if (json && !points.isEmpty()) {
      out.println(Report.json(scope, figures).set("sweep", Json.tree(points)).toPrettyString());
      return;
    }
    Report.print(out, scope, figures, json);
    if (!points.isEmpty()) {
      printTable(out, points);
    }
  }

  private static void printTable(PrintWriter out, List<SweepPoint> points) {
    List<String> keys = SHOWN.stream().filter(points.get(0).metrics()::containsKey).toList();
    Table table =
        new Table()
            .row(
                Stream.concat(Stream.of(points.get(0).scope().purpose()), keys.stream()).toArray());
    for (SweepPoint point : points) {
      Stream<String> figures =
          keys.stream().map(key -> Report.figure(requireNonNull(point.metrics().get(key)).value()));
      table.row(Stream.concat(Stream.of(point.setting()), figures).toArray());
    }
    out.println();
    table.print(out);
    out.println(
        "Only the instrument differs between these rows; quote none of them as the system's figure.");
  }
}
