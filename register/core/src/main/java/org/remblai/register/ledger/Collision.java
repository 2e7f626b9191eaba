package org.remblai.register.ledger;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.Sha256;
import org.remblai.common.measure.Metric;

/**
 * A figure that measurements of another scope and run also show, so that a reader could take one
 * for another. Nobody would for a figure of 0 or 100%, which many measurements reach.
 *
 * @param shown the value, to 0.1%
 * @param entries the latest of those measurements, at most {@link #NAMED}
 */
public record Collision(String metric, String shown, List<Long> entries) {
  public static final int NAMED = 5;

  private static final Set<String> EXTREMES = Set.of("0.0%", "100.0%", "0.000");

  /** A metric's value as it is shown. */
  public record Figure(String metric, String shown) {}

  private record Origin(String scope, @Nullable String run) {
    boolean isApartFrom(Origin other) {
      return !scope.equals(other.scope) && (run == null || !run.equals(other.run));
    }
  }

  /**
   * Marks the collisions within one listing.
   *
   * @param metric the only one to look at; null for each entry's headline
   */
  public static List<Standing> among(List<Standing> listing, @Nullable String metric) {
    Map<Long, Origin> origins = new HashMap<>();
    Map<Figure, NavigableSet<Long>> showing = new HashMap<>();
    for (Standing standing : listing) {
      LedgerEntry entry = standing.entry();
      origins.put(entry.id(), new Origin(Sha256.ofJson(entry.scope()), entry.run()));
      figure(entry, metric)
          .ifPresent(
              figure ->
                  showing
                      .computeIfAbsent(figure, first -> new TreeSet<>(Comparator.reverseOrder()))
                      .add(entry.id()));
    }
    List<Standing> marked = new ArrayList<>();
    for (Standing standing : listing) {
      Origin origin = requireNonNull(origins.get(standing.entry().id()));
      List<Collision> found = new ArrayList<>();
      for (Figure figure : figure(standing.entry(), metric).stream().toList()) {
        List<Long> others =
            requireNonNull(showing.get(figure)).stream()
                .filter(id -> origin.isApartFrom(requireNonNull(origins.get(id))))
                .limit(NAMED)
                .sorted()
                .toList();
        if (!others.isEmpty()) {
          found.add(new Collision(figure.metric(), figure.shown(), others));
        }
      }
      marked.add(standing.with(found));
    }
    return marked;
  }

  /**
   * The figure by which an entry could be taken for another, if it has one.
   *
   * @param metric null for its headline, provided that it was judged against truth
   */
  public static Optional<Figure> figure(LedgerEntry entry, @Nullable String metric) {
    return Optional.ofNullable(metric)
        .or(
            () ->
                QuotedFigures.headline(entry.figures())
                    .filter(key -> entry.outside() != null || Metric.needsTruth(key)))
        .filter(key -> entry.metrics().get(key) != null && entry.metrics().get(key).value() != null)
        .map(key -> new Figure(key, QuotedFigures.value(key, entry.metrics().get(key))))
        .filter(figure -> !EXTREMES.contains(figure.shown()));
  }
}
