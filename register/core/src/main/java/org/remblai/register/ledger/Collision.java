package org.remblai.register.ledger;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.Sha256;
import org.remblai.common.measure.Metric;

/**
 * A figure that measurements of other scopes also show, so that a reader could take one for
 * another.
 *
 * @param shown the value, to 0.1%
 * @param entries the latest of those measurements, at most {@link #NAMED}
 */
public record Collision(String metric, String shown, List<Long> entries) {
  public static final int NAMED = 5;

  private record Figure(String metric, String shown) {}

  /**
   * Marks the collisions within one listing.
   *
   * @param metric the only one to look at; null for all that an entry is {@link #quoted} by
   */
  public static List<Standing> among(List<Standing> listing, @Nullable String metric) {
    Map<Long, String> scopes = new HashMap<>();
    Map<Figure, NavigableSet<Long>> showing = new HashMap<>();
    for (Standing standing : listing) {
      LedgerEntry entry = standing.entry();
      scopes.put(entry.id(), Sha256.ofJson(entry.scope()));
      figures(entry, metric)
          .forEach(
              figure ->
                  showing
                      .computeIfAbsent(figure, first -> new TreeSet<>(Comparator.reverseOrder()))
                      .add(entry.id()));
    }
    List<Standing> marked = new ArrayList<>();
    for (Standing standing : listing) {
      String scope = requireNonNull(scopes.get(standing.entry().id()));
      List<Collision> found = new ArrayList<>();
      for (Figure figure : figures(standing.entry(), metric)) {
        List<Long> others =
            requireNonNull(showing.get(figure)).stream()
                .filter(id -> !scope.equals(scopes.get(id)))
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

  /** The values that an entry may be quoted by, by metric: those that judge it against truth. */
  public static Map<String, String> quoted(LedgerEntry entry) {
    return shown(
        entry,
        key -> entry.outside() != null || (Metric.needsTruth(key) && !key.equals("truth_counted")));
  }

  private static List<Figure> figures(LedgerEntry entry, @Nullable String metric) {
    return (metric == null ? quoted(entry) : shown(entry, metric::equals))
        .entrySet().stream().map(shown -> new Figure(shown.getKey(), shown.getValue())).toList();
  }

  private static Map<String, String> shown(LedgerEntry entry, Predicate<String> wanted) {
    Map<String, String> shown = new LinkedHashMap<>();
    entry
        .metrics()
        .forEach(
            (key, measure) -> {
              if (measure.value() != null && wanted.test(key)) {
                shown.put(key, QuotedFigures.value(key, measure));
              }
            });
    return shown;
  }
}
