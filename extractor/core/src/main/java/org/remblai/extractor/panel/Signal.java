package org.remblai.extractor.panel;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.voting.Reliability;

/**
 * How well one way of telling right values from wrong ones does.
 *
 * @param of whose values it speaks of: the consensus, or a voter
 * @param absent why it has no figures; null when it has
 * @param variation null when there was one run
 */
public record Signal(
    String name,
    String of,
    @Nullable String absent,
    @JsonUnwrapped Reliability.Summary figures,
    @Nullable Variation variation) {

  /** The signal's confidence in one value. */
  record Reading(double confidence, boolean right) {}

  /** A value's place. */
  record Spot(String page, String pointer) {}

  /**
   * How far a signal moved between two runs, on the values that it spoke of in both.
   *
   * @param changed the share of them on which it moved by more than 0.01
   */
  public record Variation(long values, double mean, double most, double changed) {
    private static final double NOTICED = 0.01;

    static @Nullable Variation between(Map<Spot, Reading> first, Map<Spot, Reading> second) {
      DoubleSummaryStatistics moves = new DoubleSummaryStatistics();
      double changed = 0;
      for (Map.Entry<Spot, Reading> before : first.entrySet()) {
        Reading after = second.get(before.getKey());
        if (after != null) {
          double move = Math.abs(after.confidence() - before.getValue().confidence());
          moves.accept(move);
          changed += move > NOTICED ? 1 : 0;
        }
      }
      long values = moves.getCount();
      return values == 0
          ? null
          : new Variation(values, moves.getAverage(), moves.getMax(), changed / (double) values);
    }
  }

  /** The figures are those of the first run. */
  static Signal of(String name, String of, String whyAbsent, List<Map<Spot, Reading>> runs) {
    Reliability reliability = new Reliability();
    runs.get(0).values().forEach(reading -> reliability.add(reading.confidence(), reading.right()));
    return new Signal(
        name,
        of,
        runs.get(0).isEmpty() ? whyAbsent : null,
        reliability.summary(),
        runs.size() < 2 ? null : Variation.between(runs.get(0), runs.get(1)));
  }
}
