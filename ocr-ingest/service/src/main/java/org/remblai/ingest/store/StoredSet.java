package org.remblai.ingest.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Optional;
import org.remblai.common.failure.BadInputException;

/**
 * A document set in the store. An import never changes, and imports with the same content are one
 * set. A collection's truth and a stream of predictions each change in a set of their own.
 */
@Entity
@Table(name = "document_set")
public class StoredSet extends PanacheEntityBase {
  @Id public long id;
  public String digest;
  public long size;

  /** Whether it has one owner, who changes it under the lock of its collection. */
  public boolean changing;

  /** Whether its documents were freed, since no open run needed them. */
  public boolean pruned;

  public static Optional<StoredSet> withDigest(String digest) {
    return find("digest = ?1 and changing = false", digest).firstResultOptional();
  }

  /** The import that a request names. */
  public static StoredSet imported(String digest) {
    return withDigest(digest)
        .filter(set -> !set.pruned)
        .orElseThrow(
            () ->
                new BadInputException(
                    "no import has the digest " + digest + "; upload it to /api/v1/imports first"));
  }
}
