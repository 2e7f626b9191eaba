package org.remblai.cli.score;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.remblai.cli.terminal.Table;
import org.remblai.common.measure.Difference;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.measure.Totals;
import org.remblai.common.scope.Scope;

/** A second system's predictions on the same pages, and by how much the first does better. */
record Baseline(
    Scope.MeasuredSystem system, Map<String, Measure> metrics, Map<String, Difference> difference) {

  /**
   * Each map holds fractions by page. A page that either system learnt from is in one at most, and
   * is taken out.
   */
  static Baseline of(
      Scope.MeasuredSystem system,
      SortedMap<String, Map<String, Fraction>> ours,
      SortedMap<String, Map<String, Fraction>> theirs) {
    ours.keySet().retainAll(theirs.keySet());
    theirs.keySet().retainAll(ours.keySet());
    Totals totals = new Totals();
    theirs.values().forEach(page -> totals.add(new PageMetrics(page, Map.of())));
    Figures figures = totals.figures();
    Map<String, Difference> difference = new LinkedHashMap<>();
    for (String metric : figures.metrics().keySet()) {
      difference.put(metric, Difference.between(column(ours, metric), column(theirs, metric)));
    }
    return new Baseline(system, figures.metrics(), difference);
  }

  private static List<Fraction> column(
      SortedMap<String, Map<String, Fraction>> pages, String metric) {
    return pages.values().stream().map(page -> requireNonNull(page.get(metric))).toList();
  }

  void print(PrintWriter out) {
    Table table = new Table().row("metric", system.name(), "gain over it", "95% interval, paired");
    difference.forEach(
        (metric, gain) ->
            table.row(
                metric,
                Report.figure(requireNonNull(metrics.get(metric)).value()),
                Report.figure(gain.value()),
                Report.interval(gain.interval(), gain.noInterval())));
    out.println();
    table.print(out);
  }
}
