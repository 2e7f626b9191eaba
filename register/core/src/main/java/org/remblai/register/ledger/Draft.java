package org.remblai.register.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Figures;
import org.remblai.register.cost.Cost;
import org.remblai.register.scope.Scope;

/**
 * A measurement that the ledger has yet to number, date and chain. Its parts are those of an {@link
 * Entry}.
 */
public record Draft(
    @Nullable String run,
    @Nullable Long revision,
    List<Entry.Source> sources,
    Entry.@Nullable Outside outside,
    Scope scope,
    Figures figures,
    @Nullable Cost cost) {
  public Entry entered(long id, String date, String build, String previous) {
    return new Entry(
        id, date, run, revision, sources, outside, scope, figures, cost, build, previous);
  }
}
