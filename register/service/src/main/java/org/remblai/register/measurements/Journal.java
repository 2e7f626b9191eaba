package org.remblai.register.measurements;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.remblai.common.json.Json;
import org.remblai.common.json.Listing;
import org.remblai.register.ledger.Chain;
import org.remblai.register.ledger.Keys;
import org.remblai.service.sql.Sql;

/** The ledger as it was written: every entry in order, with nothing derived. */
@Singleton
public class Journal {
  private final Sql sql;

  Journal(@DataSource("register") AgroalDataSource source) {
    this.sql = new Sql(source);
  }

  /** The id of the last entry; 0 before the first. */
  public long last() {
    return sql.number("select entry from ledger_head");
  }

  /** How many entries have yet to be sent to Kafka. */
  public long unpublished() {
    return sql.number("select h.entry - f.entry from ledger_head h, ledger_feed f");
  }

  /** The next entries, each with its hash. */
  List<ObjectNode> after(long id) {
    return sql.list(
        "select body, hash from ledger where id > ? order by id limit ?",
        Journal::served,
        id,
        Listing.SIZE);
  }

  Optional<ObjectNode> entry(long id) {
    return sql.list("select body, hash from ledger where id = ?", Journal::served, id).stream()
        .findFirst();
  }

  Optional<ObjectNode> withHash(String hash) {
    return sql
        .list("select body, hash from ledger where hash = ?", Journal::served, Sql.storable(hash))
        .stream()
        .findFirst();
  }

  /** The collection that an entry speaks of, even through another. */
  String collection(JsonNode entry) {
    return entry.has("about")
        ? sql
            .list(
                "select collection from ledger where id = ?",
                row -> row.getString(1),
                entry.path("about").asLong())
            .stream()
            .findFirst()
            .orElse("")
        : entry.at("/scope/corpus/collection").asText();
  }

  /** Checks every entry up to the last that was written when it began. */
  Chain.Verdict verify() {
    Map.Entry<Long, String> head =
        sql.list(
                "select entry, hash from ledger_head",
                row -> Map.entry(row.getLong(1), row.getString(2)))
            .get(0);
    Chain chain = new Chain();
    for (long done = 0; done < head.getKey(); done += Listing.SIZE) {
      sql.forEach(
          "select * from ledger where id > ? and id <= ? order by id",
          Journal::link,
          chain::follow,
          done,
          Math.min(done + Listing.SIZE, head.getKey()));
    }
    // An entry and the head are committed together, so one statement sees both or neither.
    long beyond =
        sql.number("select count(*) from ledger where id > (select entry from ledger_head)");
    return chain.end(head.getKey(), head.getValue(), beyond);
  }

  private static ObjectNode served(ResultSet row) throws SQLException {
    return Json.read(row.getBytes(1), ObjectNode.class).put("hash", row.getString(2));
  }

  private static Chain.Link link(ResultSet row) throws SQLException {
    return new Chain.Link(
        row.getLong("id"),
        row.getBytes("body"),
        row.getString("hash"),
        new Keys(
            row.getString("kind"),
            row.getString("collection"),
            row.getString("run"),
            row.getString("task"),
            row.getString("system"),
            row.getBoolean("diagnostic"),
            row.getString("scope"),
            row.getString("series"),
            row.getString("version"),
            row.getObject("truth", Integer.class),
            Arrays.asList((Long[]) row.getArray("parts").getArray()),
            Arrays.asList((String[]) row.getArray("metrics").getArray()),
            row.getObject("about", Long.class)));
  }
}
