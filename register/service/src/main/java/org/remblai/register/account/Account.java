package org.remblai.register.account;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.LockModeType;
import java.time.Instant;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Expectation;
import org.remblai.register.tally.Tally;

/** What the register knows of a run: what it should have, and the sum of what it has. */
@Entity
@DynamicUpdate
public class Account extends PanacheEntityBase {
  @Id public String run;

  /** The {@link Expectation} with the highest revision; null while outcomes are ahead of it. */
  public byte @Nullable [] expected;

  /** The {@link Tally}. */
  public byte[] tally;

  /** How many batches of outcomes have changed the tally. */
  public long batch;

  /** Among those outcomes. */
  public long highestRevision;

  /** Whether the tally may hold pages that were scored against an earlier truth. */
  public boolean rescoring;

  public long settledRevision;

  /** The entry that holds the figures of that revision. */
  public @Nullable Long settledEntry;

  /** The run's last entry in the ledger, which may be partial. */
  public @Nullable Long entry;

  /** When the first outcome came that is in no entry yet. */
  public @Nullable Instant unenteredSince;

  public Instant changedAt;

  /** The account, locked for a change; made if it is new. */
  static Account lock(String run) {
    getEntityManager()
        .createNativeQuery(
            "insert into account (run, tally) values (?1, ?2) on conflict do nothing")
        .setParameter(1, run)
        .setParameter(2, Json.bytes(new Tally()))
        .executeUpdate();
    return findById(run, LockModeType.PESSIMISTIC_WRITE);
  }

  @Nullable Expectation expectation() {
    return expected == null ? null : Json.read(expected, Expectation.class);
  }

  Tally readTally() {
    return Json.read(tally, Tally.class);
  }

  /** Whether the tally holds results that the expected scope does not describe. */
  boolean mixed(Expectation expected) {
    return rescoring || highestRevision > expected.revision();
  }
}
