package org.remblai.aligner.scoring;

import java.util.LinkedHashMap;
import java.util.Map;
import org.remblai.aligner.record.Alignment;
import org.remblai.aligner.record.Pair;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Metric;

/** What the pairs of an alignment earn, on each side. */
final class PairCredit {
  private final int truth;
  private final int predicted;
  private final int pairs;
  private double quality;
  private double truthQuality;
  private double predictedQuality;
  private int truthPaired;
  private int predictedPaired;
  private int truthHits;
  private int predictedHits;
  private int exact;

  PairCredit(RecordComparison recordComparison, Alignment alignment) {
    truth = alignment.truth().size();
    predicted = alignment.prediction().size();
    pairs = alignment.pairs().size();
    for (Pair pair : alignment.pairs()) {
      int ours = pair.truth().size();
      int theirs = pair.prediction().size();
      quality += pair.quality();
      truthQuality += pair.quality() * ours;
      predictedQuality += pair.quality() * theirs;
      truthPaired += ours;
      predictedPaired += theirs;
      exact += RecordComparison.isPerfect(pair.quality()) ? ours + theirs : 0;
      if (recordComparison.isHit(pair.quality())) {
        truthHits += ours;
        predictedHits += theirs;
      }
    }
  }

  static Map<String, Fraction> soft(
      double truthQuality, int truth, double predictedQuality, int predicted) {
    Map<String, Fraction> metrics = new LinkedHashMap<>();
    metrics.put(
        Metric.SOFT_F1.key(), new Fraction(truthQuality + predictedQuality, truth + predicted));
    metrics.put(Metric.IMQ.key(), new Fraction(truthQuality, truth));
    metrics.put(Metric.SOFT_PRECISION.key(), new Fraction(predictedQuality, predicted));
    return metrics;
  }

  /** The metrics that add up across pages. */
  Map<String, Fraction> metrics() {
    Map<String, Fraction> metrics = soft(truthQuality, truth, predictedQuality, predicted);
    metrics.put(Metric.EXACT_RECORDS.key(), new Fraction(exact, truth + predicted));
    metrics.put(Metric.AMQ.key(), new Fraction(quality, pairs));
    metrics.put(Metric.F1.key(), new Fraction(truthHits + predictedHits, truth + predicted));
    metrics.put(Metric.RECALL.key(), new Fraction(truthHits, truth));
    metrics.put(Metric.PRECISION.key(), new Fraction(predictedHits, predicted));
    return metrics;
  }

  /** The harmonic mean of the paired shares of each side and {@code amq}, as 3 over a sum. */
  Fraction omq() {
    if (quality == 0) {
      return new Fraction(0, pairs == 0 ? 0 : 1);
    }
    return new Fraction(
        3, (double) truth / truthPaired + (double) predicted / predictedPaired + pairs / quality);
  }
}
