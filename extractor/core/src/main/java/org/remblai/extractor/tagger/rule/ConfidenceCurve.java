package org.remblai.extractor.tagger.rule;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns what is known of a tagged value into its chance of being right: a logistic regression,
 * fitted on pages that the tagger of each fold had not seen (Platt 1999, with further inputs).
 *
 * @param shared the weight of each input
 * @param fields what each field adds to those, as far as its own truth bears that out
 * @param accept the least confidence that needs no review; null when none proved high enough
 */
public record ConfidenceCurve(
    List<Double> shared, Map<String, List<Double>> fields, @Nullable Double accept) {
  private static final int INPUTS = 7;
  private static final double SHARED_STIFFNESS = 6;
  private static final double FIELD_STIFFNESS = 20;
  private static final int ROUNDS = 60;

  /** Where the truth says little, the curve keeps to the tagger's own probability. */
  private static final double[] PRIOR = {0, 1, 0, 0, 0, 0, 0};

  /**
   * What is known of a value.
   *
   * @param inRecord the mean probability of its record's values, as {@code onPage} is of its page's
   * @param unseen the share of its words that the tagger never met, as misread ones are
   * @param known whether it is a value of the truth that was learnt
   */
  public record Evidence(
      String field,
      double probability,
      double inRecord,
      double onPage,
      int length,
      double unseen,
      boolean known) {
    private double[] inputs() {
      return new double[] {
        1,
        logit(probability),
        logit(inRecord) - 2,
        logit(onPage) - 2,
        Math.log(1 + length) - 2,
        2 * unseen - 1,
        known ? 1 : 0
      };
    }

    private static double logit(double probability) {
      return Math.log((probability + 0.01) / (1.01 - probability));
    }
  }

  /** A value of a page that was left out, and whether it was right. */
  public record Trial(Evidence evidence, boolean right) {}

  public ConfidenceCurve {
    shared = List.copyOf(shared);
    if (shared.size() != INPUTS
        || fields.values().stream().anyMatch(own -> List.copyOf(own).size() != INPUTS)) {
      throw new IllegalArgumentException("a curve has " + INPUTS + " weights");
    }
  }

  /** By Newton's method on one weight at a time. It accepts nothing until {@link #accepting}. */
  public static ConfidenceCurve fit(List<Trial> trials) {
    double[][] inputs =
        trials.stream().map(trial -> trial.evidence().inputs()).toArray(double[][]::new);
    double[] margins = Arrays.stream(inputs).mapToDouble(input -> input[1]).toArray();
    Map<String, List<Integer>> byField =
        IntStream.range(0, trials.size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> trials.get(i).evidence().field(), TreeMap::new, Collectors.toList()));
    List<Integer> all = IntStream.range(0, trials.size()).boxed().toList();
    double[] shared = new double[INPUTS];
    Map<String, double[]> own = new TreeMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      improve(shared, SHARED_STIFFNESS, all, trials, inputs, margins);
      byField.forEach(
          (field, some) ->
              improve(
                  own.computeIfAbsent(field, unused -> new double[INPUTS]),
                  FIELD_STIFFNESS,
                  some,
                  trials,
                  inputs,
                  margins));
    }
    Arrays.setAll(shared, k -> shared[k] + PRIOR[k]);
    Map<String, List<Double>> fields = new TreeMap<>();
    own.forEach((field, weights) -> fields.put(field, rounded(weights)));
    return new ConfidenceCurve(rounded(shared), fields, null);
  }

  public ConfidenceCurve accepting(@Nullable Double least) {
    return new ConfidenceCurve(shared, fields, least);
  }

  /** To four decimals. */
  public double confidence(Evidence evidence) {
    double[] inputs = evidence.inputs();
    List<Double> own = fields.get(evidence.field());
    double margin = 0;
    for (int k = 0; k < INPUTS; k++) {
      margin += inputs[k] * (shared.get(k) + (own == null ? 0 : own.get(k)));
    }
    return Math.round(1e4 * logistic(margin)) / 1e4;
  }

  private static void improve(
      double[] weights,
      double stiffness,
      List<Integer> some,
      List<Trial> trials,
      double[][] inputs,
      double[] margins) {
    for (int k = 0; k < INPUTS; k++) {
      double slope = -stiffness * weights[k];
      double curvature = stiffness;
      for (int i : some) {
        double chance = logistic(margins[i]);
        slope += ((trials.get(i).right() ? 1 : 0) - chance) * inputs[i][k];
        curvature += chance * (1 - chance) * inputs[i][k] * inputs[i][k];
      }
      // Far from the optimum a whole step can overshoot.
      double step = Math.max(-0.5, Math.min(0.5, slope / curvature));
      weights[k] += step;
      for (int i : some) {
        margins[i] += step * inputs[i][k];
      }
    }
  }

  private static double logistic(double margin) {
    return 1 / (1 + Math.exp(-margin));
  }

  private static List<Double> rounded(double[] weights) {
    return Arrays.stream(weights).mapToObj(weight -> Math.round(1e6 * weight) / 1e6).toList();
  }
}
