package org.remblai.cli.rank;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.score.Csv;
import org.remblai.cli.score.Report;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.digest.Sha256;
import org.remblai.common.measure.FigureName;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.scope.Scope;
import org.remblai.register.cost.Cost;
import org.remblai.register.rank.RankedSystem;
import org.remblai.register.rank.Ranking;

/** A ranking as rows: a system in each, and a column for each field. */
record RankingTable(Ranking ranking) {
  /** One column. Those that are not {@code shown} are for a spreadsheet alone. */
  private record Column(
      String heading, boolean shown, Function<RankedSystem, @Nullable Object> cell) {}

  void print(PrintWriter out, boolean markdown) {
    List<Column> columns = columns().stream().filter(Column::shown).toList();
    Table table = new Table().row(columns.stream().map(Column::heading).toArray());
    for (RankedSystem system : ranking.systems()) {
      table.row(columns.stream().map(column -> rounded(column.cell().apply(system))).toArray());
    }
    List<String> notes = new ArrayList<>();
    notes.add(
        "A tied system cannot be told from the best on these pages, by paired tests at 95% that are corrected for their number.");
    notes.add(
        "exact_records is the share of records that are wholly right. Each field's column is its soft_f1.");
    notes.addAll(ranking.notes());
    notes.add(scope(ranking.systems().get(0).scope()));
    if (markdown) {
      table.printMarkdown(out);
    } else {
      table.print(out);
    }
    out.println();
    notes.forEach(
        note -> out.println(markdown ? "- " + Words.markdown(note) : Words.printable(note)));
  }

  void printCsv(PrintWriter out) throws IOException {
    List<Column> columns =
        columns().stream().filter(column -> !column.heading().equals("95% interval")).toList();
    Csv csv = new Csv(out, columns.stream().map(Column::heading));
    for (RankedSystem system : ranking.systems()) {
      csv.row(columns.stream().map(column -> Objects.toString(column.cell().apply(system), "")));
    }
  }

  private List<Column> columns() {
    FigureName headline = new FigureName(null, ranking.metric());
    Function<RankedSystem, Optional<Interval>> interval =
        system -> Optional.ofNullable(headline.in(system.figures())).map(Measure::interval);
    List<Column> columns = new ArrayList<>();
    columns.add(new Column("system", true, RankedSystem::name));
    columns.add(figure(ranking.metric(), true, headline));
    columns.add(
        new Column(
            "95% interval",
            true,
            system ->
                interval
                    .apply(system)
                    .map(ends -> Report.figure(ends.low()) + " to " + Report.figure(ends.high()))
                    .orElse(null)));
    columns.add(
        new Column(
            "interval_low",
            false,
            system -> interval.apply(system).map(Interval::low).orElse(null)));
    columns.add(
        new Column(
            "interval_high",
            false,
            system -> interval.apply(system).map(Interval::high).orElse(null)));
    columns.add(new Column("behind_best", true, RankedSystem::behindBest));
    columns.add(new Column("tied_with_best", true, RankedSystem::tiedWithBest));
    columns.add(new Column("p_value", false, RankedSystem::pValue));
    for (String metric : ranking.systems().get(0).metrics().keySet()) {
      if (!metric.equals(ranking.metric()) && Metric.needsTruth(metric)) {
        boolean shown =
            metric.equals(Metric.EXACT_RECORDS.key()) || metric.equals(Metric.ANLS_STAR.key());
        columns.add(figure(metric, shown, new FigureName(null, metric)));
      }
    }
    boolean gaps =
        ranking.systems().stream().anyMatch(system -> system.scope().corpus().pages().failed() > 0);
    columns.add(
        new Column("pages_missed", gaps, system -> system.scope().corpus().pages().failed()));
    columns.addAll(costs());
    ranking
        .fieldNames()
        .forEach(
            field -> columns.add(figure(field, true, new FigureName(field, Metric.SOFT_F1.key()))));
    return columns;
  }

  /** Only those that some system has a figure for. */
  private List<Column> costs() {
    return Stream.of(
            cost("median_ms", cost -> cost.seconds() == 0 ? null : cost.latency().p50()),
            cost("p95_ms", cost -> cost.seconds() == 0 ? null : cost.latency().p95()),
            cost("tokens_in_per_page", cost -> whole(cost.perPage().tokensIn())),
            cost("tokens_out_per_page", cost -> whole(cost.perPage().tokensOut())),
            cost(
                "money_per_page",
                cost ->
                    cost.perPage().money() == null
                        ? null
                        : BigDecimal.valueOf(cost.perPage().money())
                            .round(new MathContext(3))
                            .toPlainString()))
        .filter(
            column ->
                ranking.systems().stream().anyMatch(system -> column.cell().apply(system) != null))
        .toList();
  }

  private static Column cost(String heading, Function<Cost, @Nullable Object> part) {
    return new Column(
        heading, true, system -> system.cost() == null ? null : part.apply(system.cost()));
  }

  /** No tokens at all means that none were counted. */
  private static @Nullable Long whole(@Nullable Double number) {
    return number == null || number == 0 ? null : Math.round(number);
  }

  private static Column figure(String heading, boolean shown, FigureName name) {
    return new Column(heading, shown, system -> name.value(system.figures()));
  }

  private static String rounded(@Nullable Object cell) {
    if (cell instanceof Boolean yes) {
      return yes ? "yes" : "no";
    }
    return cell instanceof Double figure ? Report.figure(figure) : Objects.toString(cell, "-");
  }

  private static String scope(Scope scope) {
    JsonNode instrument = requireNonNull(scope.instrument());
    return "Task %s on %s, against the truth #%.12s, compared by %s (instrument of version %s, #%.12s)."
        .formatted(
            scope.task(),
            scope.corpus().collection(),
            requireNonNull(scope.truth()).digest(),
            instrument.findValuesAsText("with").stream()
                .distinct()
                .sorted()
                .collect(Collectors.joining(" and ")),
            instrument.path("version"),
            Sha256.ofJson(instrument));
  }
}
