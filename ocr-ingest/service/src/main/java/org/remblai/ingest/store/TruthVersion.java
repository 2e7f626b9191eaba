package org.remblai.ingest.store;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.ws.rs.NotFoundException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.SetDigest;
import org.remblai.ingest.protocol.TruthSummary;

/**
 * One version of a collection's truth. Later versions share its set, which holds the latest; the
 * table {@code truth_change} tells what they changed.
 */
@Entity
public class TruthVersion extends PanacheEntityBase {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  public long id;

  public String collection;
  public int version;
  public long revision;

  @ManyToOne(optional = false)
  @JoinColumn(name = "set_id")
  public StoredSet documents;

  public String digest;
  public long size;
  public @Nullable String note;
  public Instant createdAt;

  public static Optional<TruthVersion> latest(String collection) {
    return find("collection = ?1 order by version desc", collection).firstResultOptional();
  }

  /** The latest, unless it holds no page, as after the collection was erased. */
  public static Optional<TruthVersion> inForce(String collection) {
    return latest(collection).filter(truth -> truth.size > 0);
  }

  /**
   * The id of the present truth's set, for a query; one that no set has where there is no truth.
   */
  public static long latestSet(String collection) {
    return latest(collection).map(truth -> truth.documents.id).orElse(0L);
  }

  public static TruthVersion numbered(String collection, int version) {
    return TruthVersion.<TruthVersion>find("collection = ?1 and version = ?2", collection, version)
        .firstResultOptional()
        .orElseThrow(
            () ->
                new NotFoundException(
                    "collection \"%s\" has no truth version %d; see `remblai truth list`"
                        .formatted(collection, version)));
  }

  public TruthSummary summary() {
    return new TruthSummary(
        version,
        SetDigest.parse(digest),
        size,
        note,
        createdAt.truncatedTo(ChronoUnit.SECONDS).toString());
  }
}
