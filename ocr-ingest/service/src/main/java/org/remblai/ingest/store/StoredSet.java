package org.remblai.ingest.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Optional;
import org.remblai.common.failure.BadInputException;

/** A document set in the store. Sets with the same content are one set. */
@Entity
@Table(name = "document_set")
public class StoredSet extends PanacheEntityBase {
  @Id public long id;
  public String digest;
  public long size;

  public static Optional<StoredSet> withDigest(String digest) {
    return find("digest", digest).firstResultOptional();
  }

  /** The import that a request names. */
  public static StoredSet imported(String digest) {
    return withDigest(digest)
        .orElseThrow(
            () ->
                new BadInputException(
                    "no import has the digest " + digest + "; upload it to /api/v1/imports first"));
  }
}
