package org.remblai.ingest.dispatch;

import jakarta.inject.Singleton;
import java.util.List;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Ballot;
import org.remblai.ingest.store.Tables;
import org.remblai.service.event.Outcome;
import org.remblai.service.sql.Sql;

/** What models have answered, kept so that they are never asked the same thing twice. */
@Singleton
class Extractions {
  private final Sql sql;

  Extractions(Tables tables) {
    this.sql = tables.sql();
  }

  /** Keeps the ballots of these outcomes. The first answer wins: a second may differ. */
  void keep(List<Outcome> outcomes) {
    sql.update(
        "insert into extraction select * from unnest(?::text[], ?::bytea[]) on conflict do nothing",
        Sql.texts(outcomes, outcome -> outcome.ticket().input()),
        Sql.bytes(outcomes, outcome -> Json.bytes(outcome.keep())));
  }

  List<Ballot> ballots(String input) {
    return sql.list(
            "select ballots from extraction where input = ?",
            row -> List.of(Json.read(row.getBytes(1), Ballot[].class)),
            input)
        .get(0);
  }
}
