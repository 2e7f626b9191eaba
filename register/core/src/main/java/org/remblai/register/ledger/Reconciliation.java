package org.remblai.register.ledger;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.Divergence;
import org.remblai.common.scope.Scope;

/**
 * All the values of one metric, each with what sets its scope apart from that of one of them.
 *
 * @param against the measurement that the others are compared with; null when there is none
 */
public record Reconciliation(String metric, @Nullable Long against, List<Row> rows) {
  /** One value of the metric. */
  public record Row(
      long id,
      String date,
      String collection,
      String system,
      Measure measure,
      Status status,
      boolean trial,
      boolean partial,
      List<Collision> collisions,
      List<Divergence> differs) {
    @JsonProperty
    public boolean collision() {
      return !collisions.isEmpty();
    }
  }

  /**
   * Reconciles those of the measurements that have the metric.
   *
   * @param against null for their {@link #reference}
   */
  public static Reconciliation of(
      String metric, List<Standing> measurements, @Nullable LedgerEntry against) {
    List<Standing> having =
        Collision.among(
            measurements.stream().filter(one -> one.entry().metrics().containsKey(metric)).toList(),
            metric);
    if (having.isEmpty()) {
      return new Reconciliation(metric, null, List.of());
    }
    LedgerEntry reference = against != null ? against : reference(having).orElseThrow();
    return new Reconciliation(
        metric, reference.id(), having.stream().map(one -> row(one, metric, reference)).toList());
  }

  /** The latest that is current, or else the latest. */
  public static Optional<LedgerEntry> reference(List<Standing> measurements) {
    return measurements.stream()
        .max(
            Comparator.<Standing, Boolean>comparing(one -> one.status() == Status.CURRENT)
                .thenComparing(one -> one.entry().id()))
        .map(Standing::entry);
  }

  private static Row row(Standing standing, String metric, LedgerEntry reference) {
    LedgerEntry entry = standing.entry();
    Scope scope = entry.scope();
    return new Row(
        entry.id(),
        entry.date(),
        scope.corpus().collection(),
        scope.system().name(),
        requireNonNull(entry.metrics().get(metric)),
        standing.status(),
        standing.trial(),
        entry.partial(),
        standing.collisions(),
        Divergence.between(reference.scope(), scope));
  }
}
