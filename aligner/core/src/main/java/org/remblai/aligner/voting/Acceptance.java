package org.remblai.aligner.voting;

import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.measure.Totals;

/**
 * The confidence from which values need no review.
 *
 * @param asked the precision that the user wants of the accepted values
 * @param threshold the lowest that reached it; null if none did
 * @param coverage the share of values accepted, and
 * @param precision the share of those that were right, each page under a threshold chosen without
 *     it
 */
public record Acceptance(
    double asked, @Nullable Double threshold, Measure coverage, Measure precision) {

  /** A confidence that was given without the truth of its fold. */
  public record Trial(int fold, int page, double confidence, boolean right) {}

  private static final int NO_FOLD = -1;

  public static Acceptance of(List<Trial> trials, double asked) {
    List<Trial> surestFirst =
        trials.stream().sorted(Comparator.comparingDouble(trial -> -trial.confidence())).toList();
    Map<Integer, Optional<Double>> thresholds = new HashMap<>();
    Totals totals = new Totals();
    for (List<Trial> page : trials.stream().collect(groupingBy(Trial::page)).values()) {
      double least =
          thresholds
              .computeIfAbsent(page.get(0).fold(), fold -> threshold(surestFirst, asked, fold))
              .orElse(Double.POSITIVE_INFINITY);
      List<Trial> accepted = page.stream().filter(trial -> trial.confidence() >= least).toList();
      double right = (double) accepted.stream().filter(Trial::right).count();
      totals.add(
          new PageMetrics(
              Map.of(
                  Metric.RECALL.key(), new Fraction(accepted.size(), page.size()),
                  Metric.PRECISION.key(), new Fraction(right, accepted.size())),
              Map.of()));
    }
    Map<String, Measure> measures = totals.figures().metrics();
    Measure none = Measure.none("there are no values");
    return new Acceptance(
        asked,
        threshold(surestFirst, asked, NO_FOLD).orElse(null),
        measures.getOrDefault(Metric.RECALL.key(), none),
        measures.getOrDefault(Metric.PRECISION.key(), none));
  }

  /** One more wrong value is supposed, so that a handful of right ones proves no high precision. */
  private static Optional<Double> threshold(List<Trial> surestFirst, double asked, int without) {
    Double lowest = null;
    double right = 0;
    double accepted = 0;
    for (int i = 0; i < surestFirst.size(); i++) {
      Trial trial = surestFirst.get(i);
      accepted += trial.fold() == without ? 0 : 1;
      right += trial.fold() != without && trial.right() ? 1 : 0;
      boolean last =
          i + 1 == surestFirst.size() || surestFirst.get(i + 1).confidence() < trial.confidence();
      if (last && trial.confidence() > 0 && right >= asked * (accepted + 1)) {
        lowest = trial.confidence();
      }
    }
    return Optional.ofNullable(lowest);
  }
}
