package org.remblai.register.ledger;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.Divergence;
import org.remblai.common.scope.Part;
import org.remblai.common.scope.Scope;

/**
 * One measurement of a series, with what changed since the last one before it that {@link
 * Standing#wasResult was a result}: a step there may not be the system's.
 */
public record TrendPoint(
    long id,
    String date,
    Status status,
    boolean trial,
    boolean partial,
    Measure measure,
    boolean truthChanged,
    boolean corpusChanged,
    boolean systemChanged) {
  /** The points of one metric, given measurements of one series, oldest first. */
  public static List<TrendPoint> of(List<Standing> series, String metric) {
    List<TrendPoint> points = new ArrayList<>();
    Scope before = null;
    for (Standing standing : series) {
      LedgerEntry entry = standing.entry();
      Measure measure = entry.metrics().get(metric);
      if (measure != null) {
        Set<Part> changed =
            before == null ? Set.of() : Divergence.parts(Divergence.between(before, entry.scope()));
        points.add(
            new TrendPoint(
                entry.id(),
                entry.date(),
                standing.status(),
                standing.trial(),
                entry.partial(),
                measure,
                before != null && !Scope.Truth.same(before.truth(), entry.scope().truth()),
                changed.contains(Part.CORPUS),
                changed.contains(Part.SYSTEM)));
        before = standing.wasResult() ? entry.scope() : before;
      }
    }
    return points;
  }
}
