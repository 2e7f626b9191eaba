package org.remblai.register.measurements;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Listing;
import org.remblai.register.ledger.HashChain;
import org.remblai.service.sql.Sql;

/** The ledger as it was written: every entry in order, with nothing derived. */
@Singleton
public class Journal {
  /** An entry's bytes, which are served with their hash. */
  private record Written(ObjectNode body, String hash) {}

  private record Head(long entry, String hash) {}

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
    return served("id > ? order by id limit ?", id, Listing.SIZE);
  }

  Optional<ObjectNode> entry(long id) {
    return served("id = ?", id).stream().findFirst();
  }

  Optional<ObjectNode> withHash(String hash) {
    return served("hash = ?", Sql.storable(hash)).stream().findFirst();
  }

  /** The collection that an entry speaks of, even through another. */
  String collection(JsonNode entry) {
    return entry.has("about")
        ? sql.first(
                "select collection from ledger where id = ?",
                String.class,
                entry.path("about").asLong())
            .orElse("")
        : entry.at("/scope/corpus/collection").asText();
  }

  /** Checks every entry up to the last that was written when it began. */
  HashChain.Verdict verify() {
    Head head = sql.list("select entry, hash from ledger_head", Head.class).get(0);
    HashChain chain = new HashChain();
    for (long done = 0; done < head.entry(); done += Listing.SIZE) {
      sql.forEach(
          "select * from ledger where id > ? and id <= ? order by id",
          HashChain.Link.class,
          chain::follow,
          done,
          Math.min(done + Listing.SIZE, head.entry()));
    }
    // An entry and the head are committed together, so one statement sees both or neither.
    long beyond =
        sql.number("select count(*) from ledger where id > (select entry from ledger_head)");
    return chain.end(head.entry(), head.hash(), beyond);
  }

  private List<ObjectNode> served(String condition, @Nullable Object... parameters) {
    return sql
        .list("select body, hash from ledger where " + condition, Written.class, parameters)
        .stream()
        .map(entry -> entry.body().put("hash", entry.hash()))
        .toList();
  }
}
