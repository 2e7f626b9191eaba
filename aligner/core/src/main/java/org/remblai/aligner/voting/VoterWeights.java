package org.remblai.aligner.voting;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How much each voter counts. A weight is the voter's accuracy less half of the best voter's, so
 * one that invents everything counts for almost nothing. Weights add up to 1.
 */
final class VoterWeights {
  /** Shares that differ by less are equal. */
  static final double TIE = 1e-9;

  /**
   * In a field, a voter's overall accuracy counts as so many values: little truth changes little.
   */
  private static final double PRIOR_VALUES = 5;

  /** The same for a pattern, whose prior is to be right as often as it is voted for. */
  private static final double PRIOR_PATTERNS = 2;

  private static final double LEAST_OF_BEST = 0.02;
  private static final double MOST_ODDS = 10;

  private final List<String> voters;
  private final VoterAccuracy record;
  private final VoterAccuracy leftOut;
  private final double[] accuracies;
  private final double[] overall;
  private final Map<String, double[]> byField = new ConcurrentHashMap<>();

  /** From a track record, as if it lacked the part that is {@code leftOut}. */
  VoterWeights(List<String> voters, VoterAccuracy record, VoterAccuracy leftOut) {
    this.voters = voters;
    this.record = record;
    this.leftOut = leftOut;
    accuracies =
        voters.stream()
            .map(voter -> record.voter(voter).minus(leftOut.voter(voter)))
            .mapToDouble(hits -> (hits.right() + 1.0) / (hits.of() + 2.0))
            .toArray();
    overall = linearIn(accuracies);
  }

  static VoterWeights equal(Collection<String> voters) {
    return new VoterWeights(
        voters.stream().sorted().toList(), VoterAccuracy.NONE, VoterAccuracy.NONE);
  }

  static double share(BitSet voters, double[] weights) {
    double share = 0;
    for (int voter = voters.nextSetBit(0); voter >= 0; voter = voters.nextSetBit(voter + 1)) {
      share += weights[voter];
    }
    return share;
  }

  /** In the order of the weights. */
  List<String> voters() {
    return voters;
  }

  double[] weights() {
    return overall;
  }

  double[] weights(String field) {
    double[] known = record.voters().isEmpty() ? overall : byField.get(field);
    return known == null ? byField.computeIfAbsent(field, this::weigh) : known;
  }

  /** How much more often a pattern was right in a field than its votes would have it. */
  double odds(String field, String pattern) {
    VoterAccuracy.Hits hits = record.pattern(field, pattern).minus(leftOut.pattern(field, pattern));
    double expected = (double) hits.of() / voters.size();
    double odds = (hits.right() + PRIOR_PATTERNS) / (expected + PRIOR_PATTERNS);
    return Math.max(1 / MOST_ODDS, Math.min(MOST_ODDS, odds));
  }

  private double[] weigh(String field) {
    double[] own = new double[voters.size()];
    for (int v = 0; v < own.length; v++) {
      String voter = voters.get(v);
      VoterAccuracy.Hits hits = record.voter(voter, field).minus(leftOut.voter(voter, field));
      own[v] = (hits.right() + PRIOR_VALUES * accuracies[v]) / (hits.of() + PRIOR_VALUES);
    }
    return linearIn(own);
  }

  private static double[] linearIn(double[] accuracies) {
    double best = 0;
    for (double accuracy : accuracies) {
      best = Math.max(best, accuracy);
    }
    double[] weights = new double[accuracies.length];
    double sum = 0;
    for (int v = 0; v < weights.length; v++) {
      weights[v] = Math.max(LEAST_OF_BEST * best, accuracies[v] - best / 2);
      sum += weights[v];
    }
    for (int v = 0; v < weights.length; v++) {
      weights[v] /= sum;
    }
    return weights;
  }
}
