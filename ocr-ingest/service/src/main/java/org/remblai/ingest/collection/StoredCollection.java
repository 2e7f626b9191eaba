package org.remblai.ingest.collection;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import jakarta.persistence.Table;
import jakarta.ws.rs.NotFoundException;
import java.time.Duration;
import java.time.Instant;
import org.remblai.ingest.protocol.Names;

/** A collection's row. Whoever changes its pages or truth holds this row's lock. */
@Entity
@Table(name = "collection")
public class StoredCollection extends PanacheEntityBase {
  private static final Duration BURST_GAP = Duration.ofSeconds(10);

  @Id public String name;
  public long revision;
  public Instant changedAt;

  /** When the present burst of changes began. */
  public Instant revisedSince;

  /** The collection, locked for a change; made if it is new. */
  public static StoredCollection lockOrCreate(String name) {
    getEntityManager()
        .createNativeQuery("insert into collection (name) values (?1) on conflict do nothing")
        .setParameter(1, Names.collection(name))
        .executeUpdate();
    return named(name, LockModeType.PESSIMISTIC_WRITE);
  }

  public static StoredCollection named(String name, LockModeType lock) {
    return StoredCollection.<StoredCollection>findByIdOptional(Names.collection(name), lock)
        .orElseThrow(
            () ->
                new NotFoundException(
                    "there is no collection \""
                        + name
                        + "\"; check its name, or upload its pages first"));
  }

  /** Numbers a change. */
  public long revise() {
    Instant now = Instant.now();
    if (changedAt.plus(BURST_GAP).isBefore(now)) {
      revisedSince = now;
    }
    changedAt = now;
    return ++revision;
  }
}
