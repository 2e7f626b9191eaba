package org.remblai.register.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Figures;
import org.remblai.common.scope.Scope;
import org.remblai.register.cost.Cost;

/**
 * A measurement that the ledger has yet to number, date and chain. Its parts are those of an {@link
 * LedgerEntry}.
 */
public record NewMeasurement(
    @Nullable String run,
    @Nullable Long revision,
    List<LedgerEntry.Source> sources,
    LedgerEntry.@Nullable Outside outside,
    Scope scope,
    Figures figures,
    @Nullable Cost cost) {
  public LedgerEntry entered(long id, String date, String build, String previous) {
    return new LedgerEntry(
        id, date, run, revision, sources, outside, scope, figures, cost, build, previous);
  }
}
