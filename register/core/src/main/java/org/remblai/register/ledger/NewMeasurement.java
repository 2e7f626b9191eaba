package org.remblai.register.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Estimate;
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
    @Nullable Estimate estimate,
    @Nullable Cost cost) {

  /** One with no estimate. */
  public NewMeasurement(
      @Nullable String run,
      @Nullable Long revision,
      List<LedgerEntry.Source> sources,
      LedgerEntry.@Nullable Outside outside,
      Scope scope,
      Figures figures,
      @Nullable Cost cost) {
    this(run, revision, sources, outside, scope, figures, null, cost);
  }

  public LedgerEntry entered(long id, String date, String build, String previous) {
    return new LedgerEntry(
        id, date, run, revision, sources, outside, scope, figures, estimate, cost, build, previous);
  }
}
