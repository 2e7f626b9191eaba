package org.remblai.register.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Optional;

/**
 * A measurement as a reader must see it: with all that the rest of the ledger says of it.
 *
 * @param series the key of its collection, task, instrument and system name
 * @param trial whether its run, or that of one of its parts, was limited to its first pages
 * @param remarks its notes and its correction, oldest first
 */
public record Standing(
    @JsonUnwrapped LedgerEntry entry,
    String hash,
    String series,
    Status status,
    boolean trial,
    List<Collision> collisions,
    List<Remark> remarks) {
  @JsonProperty
  public boolean collision() {
    return !collisions.isEmpty();
  }

  @JsonProperty
  public boolean partial() {
    return entry.partial();
  }

  /** A clause that says why it has its status. */
  public String meaning() {
    return status.meaning(trial);
  }

  /**
   * Whether it was its system's whole result in its day, so that a later one can be set against it.
   */
  public boolean wasResult() {
    return status != Status.CORRECTED && status != Status.DIAGNOSTIC && !partial();
  }

  public Optional<Remark> correction() {
    return remarks.stream().filter(remark -> remark.kind() == Kind.CORRECTION).findFirst();
  }

  public Standing with(List<Collision> found) {
    return new Standing(entry, hash, series, status, trial, found, remarks);
  }
}
