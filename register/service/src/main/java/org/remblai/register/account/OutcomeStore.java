package org.remblai.register.account;

import static java.util.Objects.requireNonNull;

import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.PageResult;
import org.remblai.service.event.Outcome;
import org.remblai.service.sql.Sql;

/** The outcomes of the runs' pages, at every revision. */
@Singleton
class OutcomeStore {

  /** A page's result at one revision. */
  record Held(String page, long revision, PageResult result) {}

  private final Sql sql;

  OutcomeStore(@DataSource("register") AgroalDataSource source) {
    this.sql = new Sql(source);
  }

  /** What the run holds, at the highest revision, for the pages of these outcomes. */
  Map<String, Held> latest(String run, List<Outcome> outcomes) {
    Map<String, Held> latest = new HashMap<>();
    sql.forEach(
        """
        select given.page, revision, result from unnest(?::text[]) given (page),
          lateral (select revision, result from outcome where run = ? and page = given.page order by revision desc limit 1) o
        """,
        row ->
            new Held(
                row.getString(1), row.getLong(2), Json.read(row.getBytes(3), PageResult.class)),
        held -> latest.put(held.page(), held),
        Sql.texts(outcomes, outcome -> outcome.ticket().page()),
        run);
    return latest;
  }

  /**
   * Ends the results that the run held for these pages. Entries from before this batch still have
   * them.
   */
  void retire(String run, long batch, List<String> pages) {
    if (!pages.isEmpty()) {
      sql.update(
          "update outcome set until = ? where run = ? and page = any (?) and until > ?",
          batch,
          run,
          pages.toArray(String[]::new),
          batch);
    }
  }

  void add(String run, long batch, Collection<Outcome> outcomes) {
    sql.update(
        """
        insert into outcome (run, since, page, revision, rank, result, details)
        select ?, ?, * from unnest(?::text[], ?::bigint[], ?::float8[], ?::bytea[], ?::bytea[])
        """,
        run,
        batch,
        Sql.texts(outcomes, outcome -> outcome.ticket().page()),
        Sql.numbers(outcomes, outcome -> outcome.ticket().revision()),
        outcomes.stream().mapToDouble(outcome -> requireNonNull(outcome.result()).rank()).toArray(),
        Sql.bytes(outcomes, outcome -> Json.bytes(requireNonNull(outcome.result()))),
        Sql.bytes(outcomes, outcome -> requireNonNull(outcome.details()).bytes()));
  }
}
