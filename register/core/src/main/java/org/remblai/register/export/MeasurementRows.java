package org.remblai.register.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.Scope;
import org.remblai.register.cost.Cost;
import org.remblai.register.ledger.Citation;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Standing;

/**
 * Measurements in a spreadsheet: a row for each metric, with the scope in every row, so that no
 * sorting parts the two.
 */
public final class MeasurementRows {
  private static final List<String> LEADING =
      List.of(
          "id",
          "date",
          "metric",
          "value",
          "numerator",
          "denominator",
          "low",
          "high",
          "no_interval",
          "status",
          "partial",
          "collision");

  private MeasurementRows() {}

  /**
   * The export of some measurements.
   *
   * @param origin the address at which readers reach the register
   */
  public static Export<Standing> of(Consumer<Consumer<Standing>> measurements, String origin) {
    return new Export<>(
        measurements,
        standing ->
            standing.entry().metrics().entrySet().stream()
                .map(metric -> row(standing, metric.getKey(), metric.getValue(), origin))
                .toList(),
        LEADING);
  }

  private static Map<String, JsonNode> row(
      Standing standing, String metric, Measure measure, String origin) {
    LedgerEntry entry = standing.entry();
    Scope scope = entry.scope();
    Scope.Truth truth = scope.truth();
    Interval interval = measure.interval();
    Cost cost = entry.cost();
    ObjectNode row =
        Json.object()
            .put("id", entry.id())
            .put("date", entry.date())
            .put("metric", metric)
            .put("value", measure.value())
            .put("numerator", measure.numerator())
            .put("denominator", measure.denominator())
            .put("low", interval == null ? null : interval.low())
            .put("high", interval == null ? null : interval.high())
            .put("no_interval", measure.noInterval())
            .put("status", standing.status().toString())
            .put("partial", standing.partial())
            .put(
                "collision",
                standing.collisions().stream()
                    .anyMatch(collision -> collision.metric().equals(metric)))
            .put("task", scope.task())
            .put("collection", scope.corpus().collection())
            .put("corpus_digest", scope.corpus().digest().toString());
    Json.tree(scope.corpus().pages())
        .forEachEntry((state, count) -> row.set("pages_" + state, count));
    row.put("truth_version", truth == null ? null : truth.version())
        .put("truth_digest", truth == null ? null : truth.digest().toString())
        .set("instrument", scope.instrument());
    row.put("system", scope.system().name()).set("system_version", Json.tree(scope.system()));
    row.put("purpose", scope.purpose().toString())
        .put("latency_p50_ms", cost == null ? null : cost.latency().p50())
        .put("latency_p95_ms", cost == null ? null : cost.latency().p95())
        .put("money_per_page", cost == null ? null : cost.perPage().money())
        .put("currency", cost == null ? null : cost.rates().currency())
        .put(
            "remarks",
            standing.remarks().stream()
                .map(remark -> remark.kind() + " " + remark.id() + ": " + remark.text())
                .collect(Collectors.joining("\n")))
        .put("hash", standing.hash())
        .put("link", Citation.link(origin, entry.id()));
    Map<String, JsonNode> cells = new LinkedHashMap<>();
    row.forEachEntry(cells::put);
    return cells;
  }
}
