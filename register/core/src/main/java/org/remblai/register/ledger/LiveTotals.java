package org.remblai.register.ledger;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Figures;
import org.remblai.common.scope.Scope;
import org.remblai.register.cost.Cost;

/**
 * What a run's outcomes add up to so far.
 *
 * @param partial whether the run has yet to settle, so that the figures are not to be quoted
 * @param mixed whether some pages are still counted under an earlier or a later state of the
 *     collection than the scope's
 * @param cost null when no page's effort was measured
 * @param measurement the run's last entry in the ledger; null before the first
 * @param status that of the measurement that holds these totals; while they are partial, diagnostic
 *     if that will be its status, and otherwise null
 * @param trial whether the run is limited to its first pages
 */
public record LiveTotals(
    String run,
    boolean partial,
    boolean mixed,
    Scope scope,
    @JsonUnwrapped Figures figures,
    @Nullable Cost cost,
    @Nullable Long measurement,
    @Nullable Status status,
    boolean trial) {
  /** A clause that says why the totals have their status; null when they have none. */
  public @Nullable String meaning() {
    return status == null ? null : status.meaning(trial);
  }
}
