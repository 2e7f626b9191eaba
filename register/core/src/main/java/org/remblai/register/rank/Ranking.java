package org.remblai.register.rank;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.measure.Difference;
import org.remblai.common.measure.FigureName;
import org.remblai.common.measure.PairedTest;

/**
 * Systems that were measured on one truth with one instrument, the best first.
 *
 * @param metric the headline, which they are in the order of
 * @param notes what a reader must know beside the figures
 */
public record Ranking(String metric, List<RankedSystem> systems, List<String> notes) {
  private static final double FALSE_ALARMS = 0.05;

  /**
   * Each system is tested against the best. The same pages also chose the best, so the tests are
   * corrected for every pair that could have been picked, and not only for those that were.
   */
  public static Ranking of(List<Contestant> contestants, List<String> otherNotes) {
    List<Contestant> ordered =
        contestants.stream()
            .sorted(
                Comparator.comparingDouble(Contestant::value)
                    .reversed()
                    .thenComparing(each -> each.scope().system().name()))
            .toList();
    Contestant best = ordered.get(0);
    FigureName headline =
        best.headline()
            .orElseThrow(
                () -> new BadInputException("no page has truth to rank the systems on; add some"));
    double pairs = Math.max(1, ordered.size() * (ordered.size() - 1.0) / 2);
    List<RankedSystem> systems = new ArrayList<>();
    Set<String> shared = new LinkedHashSet<>(best.figures().caveats());
    Set<String> own = new HashSet<>(best.figures().surprises());
    shared.removeIf(
        caveat ->
            own.contains(caveat)
                && ordered.stream()
                    .anyMatch(other -> !other.figures().surprises().contains(caveat)));
    Set<String> notes = new LinkedHashSet<>(shared);
    for (Contestant each : ordered) {
      PairedTest test = each.pages().against(best.pages(), headline);
      Difference behind = best.pages().against(each.pages(), headline).difference();
      double pValue = Math.min(1, 2 * pairs * test.chanceOfFall(0));
      RankedSystem system =
          new RankedSystem(
              each.scope().system().name(),
              each.measurement(),
              each.figures().metrics(),
              each.figures().fields(),
              behind.value(),
              behind.interval(),
              pValue,
              pValue >= FALSE_ALARMS && behind.value() != null,
              each.cost(),
              each.scope(),
              each.figures().uncompared());
      systems.add(system);
      each.figures().surprises().stream()
          .filter(surprise -> !shared.contains(surprise))
          .forEach(
              surprise -> notes.add(system.name() + ": " + StringUtils.uncapitalize(surprise)));
      system.gaps().forEach(gap -> notes.add(system.name() + ": " + gap + "."));
      if (!test.canTell() && ordered.size() > 1) {
        notes.add("Fewer than 3 pages cannot tell a difference from chance.");
      }
    }
    if (ordered.stream().anyMatch(each -> each.scope().population().isPresent())) {
      notes.add(
          "The truth covers much of this collection, which narrows the intervals. Ties speak for other pages like these.");
    }
    notes.addAll(otherNotes);
    return new Ranking(headline.metric(), systems, List.copyOf(notes));
  }

  /** The names of the compared fields. */
  public List<String> fieldNames() {
    return systems.stream()
        .flatMap(system -> system.fields().keySet().stream())
        .distinct()
        .sorted()
        .toList();
  }

  public boolean hasCosts() {
    return systems.stream().anyMatch(system -> system.cost() != null);
  }
}
