package org.remblai.register.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Optional;

/**
 * A measurement as a reader must see it: with all that the rest of the ledger says of it.
 *
 * @param series the key of its collection, task, instrument and system name
 * @param remarks its notes and its correction, oldest first
 */
public record Standing(
    @JsonUnwrapped LedgerEntry entry,
    String hash,
    String series,
    Status status,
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

  public Optional<Remark> correction() {
    return remarks.stream().filter(remark -> remark.kind() == Kind.CORRECTION).findFirst();
  }

  public Standing withRemarks(List<Remark> made) {
    return new Standing(entry, hash, series, status, collisions, made);
  }

  public Standing with(List<Collision> found) {
    return new Standing(entry, hash, series, status, found, remarks);
  }
}
