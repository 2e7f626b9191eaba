package org.remblai.register.measurements;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.NotFoundException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.Sha256;
import org.remblai.common.json.Json;
import org.remblai.common.json.Listing;
import org.remblai.common.measure.Figures;
import org.remblai.register.ledger.Entry;
import org.remblai.register.scope.Scope;

/** The measurements. The database refuses any change to them but a new one at the end. */
@ApplicationScoped
public class Ledger {
  private final String build;

  Ledger(@ConfigProperty(name = "quarkus.application.version") String build) {
    this.build = build;
  }

  /** Appends within the caller's transaction, and gives the new entry's id. */
  @Transactional(Transactional.TxType.MANDATORY)
  public long append(String run, long revision, Scope scope, Figures figures) {
    LedgerHead head = LedgerHead.findById(1, LockModeType.PESSIMISTIC_WRITE);
    String date = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    StoredEntry stored = new StoredEntry();
    stored.id = head.entry + 1;
    stored.collection = scope.corpus().collection();
    stored.run = run;
    stored.previous = head.hash;
    stored.body =
        Json.bytes(
            new Entry(
                stored.id,
                date,
                run,
                revision,
                scope,
                figures.metrics(),
                figures.fields(),
                build,
                head.hash));
    stored.hash = Sha256.of(stored.body);
    stored.persistAndFlush();
    head.entry = stored.id;
    head.hash = stored.hash;
    return stored.id;
  }

  @Transactional
  public Entry entry(long id) {
    return stored(id).entry();
  }

  @Transactional
  StoredEntry stored(long id) {
    return StoredEntry.<StoredEntry>findByIdOptional(id)
        .orElseThrow(
            () ->
                new NotFoundException(
                    "there is no measurement " + id + "; see `remblai measurements`"));
  }

  @Transactional
  List<StoredEntry> after(long id, @Nullable String collection, @Nullable String run) {
    Map<String, Object> given = new HashMap<>(Map.of("id", id));
    StringBuilder query = new StringBuilder("id > :id");
    if (collection != null) {
      query.append(" and collection = :collection");
      given.put("collection", collection);
    }
    if (run != null) {
      query.append(" and run = :run");
      given.put("run", run);
    }
    return StoredEntry.find(query + " order by id", given).range(0, Listing.SIZE - 1).list();
  }
}
