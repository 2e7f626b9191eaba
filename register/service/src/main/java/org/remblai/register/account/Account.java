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
import org.remblai.register.tally.RunAccount;
import org.remblai.register.tally.Tally;

/** The stored form of a {@link RunAccount}, with the run's entries in the ledger. */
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

  public long highestRevision;

  public boolean rescoring;

  public long settledRevision;

  /** The entry that holds the figures of the settled revision. */
  public @Nullable Long settledEntry;

  /** The run's last entry in the ledger, which may be partial. */
  public @Nullable Long entry;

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

  RunAccount read() {
    return new RunAccount(
        new RunAccount.Balance(
            Json.read(tally, Tally.class),
            expected == null ? null : Json.read(expected, Expectation.class),
            highestRevision,
            rescoring,
            settledRevision,
            unenteredSince));
  }

  void write(RunAccount.Balance balance, Instant now) {
    tally = Json.bytes(balance.tally());
    expected = balance.expected() == null ? null : Json.bytes(balance.expected());
    highestRevision = balance.highestRevision();
    rescoring = balance.rescoring();
    settledRevision = balance.settledRevision();
    unenteredSince = balance.unenteredSince();
    changedAt = now;
  }
}
