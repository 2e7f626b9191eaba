package org.remblai.register.measurements;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.BiConsumer;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.Nfc;
import org.remblai.register.ledger.Status;
import org.remblai.service.sql.Sql;

/**
 * Which measurements a listing holds. A null or an empty text lets all by. Routes take it as a
 * {@code @BeanParam}.
 */
public record Filter(
    @RestQuery @Nullable String collection,
    @RestQuery @Nullable String task,
    @RestQuery @Nullable String system,
    @RestQuery @Nullable String run,
    @RestQuery @Nullable String series,
    @RestQuery @Nullable String status,
    @RestQuery @Nullable String metric) {
  public static final Filter ALL = new Filter(null, null, null, null, null, null, null);

  public static Filter ofRun(String run) {
    return new Filter(null, null, null, run, null, null, null);
  }

  public static Filter ofSeries(String series) {
    return new Filter(null, null, null, null, series, null, null);
  }

  public Filter having(String wanted) {
    return new Filter(collection, task, system, run, series, status, wanted);
  }

  /**
   * A condition on the view {@code standing}, named {@code l}; its parameters are added to the
   * list.
   */
  String condition(List<Object> parameters) {
    StringBuilder condition = new StringBuilder("true");
    BiConsumer<String, @Nullable String> where =
        (test, value) -> {
          if (value != null && !value.isEmpty()) {
            condition.append(" and ").append(test);
            parameters.add(requireNonNull(Sql.storable(Nfc.of(value))));
          }
        };
    where.accept("l.collection = ?", collection);
    where.accept("l.task = ?", task);
    where.accept("l.system = ?", system);
    where.accept("l.run = ?", run);
    where.accept("l.series = ?", series);
    where.accept("? = any (l.metrics)", metric);
    if (status != null && !status.isEmpty()) {
      condition.append(" and ").append(candidates(Status.parse(status)));
    }
    return condition.toString();
  }

  /**
   * What an entry must be to have a status. An index can tell this, so few statuses need deriving.
   */
  private static String candidates(Status status) {
    return switch (status) {
      case CORRECTED ->
          "l.id in (select about from ledger where kind = 'correction' union all select id from ledger where parts <> '{}')";
      case DIAGNOSTIC -> "(l.diagnostic or l.trial)";
      case OUTDATED_TRUTH ->
          "not l.diagnostic and (l.parts <> '{}' or l.truth < greatest((select max(version) from truth), (select max(truth) from ledger)))";
      // The truths as one value, read once: a join would lose the order in which a listing stops.
      case SUPERSEDED ->
          "not l.diagnostic and coalesce(l.truth >= ((select jsonb_object_agg(collection, version) from truth) ->> l.collection)::int, true)";
      case UNREPLAYED, CURRENT -> "l.id in (select head from series)";
    };
  }
}
