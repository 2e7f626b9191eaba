package org.remblai.ingest.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Ballot;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.truth.ImportExtras;
import org.remblai.service.sql.Sql;

/** Imported predictions, as the ballots that they stand for. */
@Singleton
class Imports {
  static final String ABSENT = "the import has no prediction with its id; check that the ids agree";

  private final Sql sql;

  Imports(Tables tables) {
    this.sql = tables.sql();
  }

  /** The ballots that an import has for these pages, by page. */
  Map<String, Ballot> ballots(long set, List<DuePage> pages) {
    Map<String, Ballot> found = new HashMap<>();
    sql.forEach(
        """
        select page, (select json from content c where c.digest = d.digest), beside
        from unnest(?::text[]) given (page), lateral (select digest, beside from document where set_id = ? and page = given.page offset 0) d
        """,
        row -> Map.entry(row.getString(1), ballot(row.getBytes(2), row.getBytes(3))),
        page -> found.put(page.getKey(), page.getValue()),
        Sql.texts(pages, page -> page.inputs().page()),
        set);
    return found;
  }

  private static Ballot ballot(byte[] data, byte @Nullable [] more) {
    ImportExtras beside = more == null ? ImportExtras.NOTHING : Json.read(more, ImportExtras.class);
    return Ballot.imported(Json.read(data, JsonNode.class), beside.confidence(), beside.learnt());
  }
}
