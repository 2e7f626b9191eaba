package org.remblai.register.view;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.scope.Divergence;
import org.remblai.common.scope.Scope;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.QuotedFigures;
import org.remblai.register.ledger.Standing;
import org.remblai.register.ledger.Status;

/**
 * A stretch of the ledger.
 *
 * @param filter what was asked for, by the query's keys; the empty text for any
 * @param recent the latest measurements of some series, whose names are offered as filters
 * @param next the cursor of the older entries; null at the end
 */
public record LedgerView(
    Map<String, String> filter,
    List<Standing> entries,
    List<Standing> recent,
    List<Trend> trends,
    @Nullable String next) {

  /**
   * One measurement.
   *
   * @param differs the parts in which its scope differs from the first line's
   */
  public record Line(Standing standing, Scope scope, @Nullable MetricView figure, String differs) {}

  /** A filter by name, with the names that are suggested. */
  public record Choice(String key, String label, String value, List<String> names) {}

  public List<Line> lines() {
    return entries.stream().map(this::line).toList();
  }

  /** Whether these are the values of one metric, which are then set against each other. */
  public boolean reconciles() {
    return !asked("metric").isEmpty();
  }

  public boolean filtered() {
    return !query().isEmpty();
  }

  /** The filter as the start of a query, to which more can be added. */
  public String query() {
    return filter.entrySet().stream()
        .filter(part -> !part.getValue().isEmpty())
        .map(part -> part.getKey() + "=" + Formats.query(part.getValue()) + "&")
        .sorted()
        .collect(Collectors.joining());
  }

  public List<Choice> choices() {
    return List.of(
        choice("collection", "Collection", entry -> Stream.of(entry.scope().corpus().collection())),
        choice("system", "System", entry -> Stream.of(entry.scope().system().name())),
        choice("task", "Task", entry -> Stream.of(entry.scope().task())),
        choice("metric", "Metric", entry -> entry.metrics().keySet().stream()));
  }

  public List<String> statuses() {
    return Arrays.stream(Status.values()).map(Status::toString).toList();
  }

  /** The metric that a measurement is shown by. */
  public static String metric(Standing standing, String asked) {
    return asked.isEmpty() ? QuotedFigures.headline(standing.entry().figures()).orElse("") : asked;
  }

  private Line line(Standing standing) {
    Scope scope = standing.entry().scope();
    List<Divergence> differs =
        reconciles() ? Divergence.between(entries.get(0).entry().scope(), scope) : List.of();
    return new Line(
        standing,
        scope,
        MetricView.of(standing.entry().metrics(), metric(standing, asked("metric"))::equals)
            .stream()
            .findFirst()
            .orElse(null),
        String.join(", ", Divergence.names(differs)));
  }

  private Choice choice(String key, String label, Function<LedgerEntry, Stream<String>> names) {
    return new Choice(
        key,
        label,
        asked(key),
        recent.stream().map(Standing::entry).flatMap(names).distinct().sorted().toList());
  }

  private String asked(String key) {
    return filter.getOrDefault(key, "");
  }
}
