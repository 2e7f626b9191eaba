package org.remblai.extractor.tagger.crf;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;

/**
 * Chooses one of several options by their features: a conditional logit (McFadden 1974), fitted as
 * the CRF is. Several options may be right, and it is then enough to prefer one of them.
 */
public final class Ranker {

  private static final int FEWEST_PASSES = 6;
  private static final int MOST_PASSES = 60;

  /** Between those bounds, passes are made until about this many features have been seen. */
  private static final long FEATURES = 20_000_000;

  /**
   * A choice to learn from.
   *
   * @param options the hashes of each one's features
   * @param right the numbers of those that are right
   */
  public record Example(List<long[]> options, Set<Integer> right) {}

  private record Numbered(List<int[]> options, Set<Integer> right) {}

  private final CrfWeights weights;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  Ranker(CrfWeights weights) {
    if (weights.labels != 1) {
      throw new IllegalArgumentException("a ranker has one weight for each feature");
    }
    this.weights = weights;
  }

  /**
   * The same examples and seed give the same ranker. A step shows the share {@code kept} of the
   * features.
   */
  public static Ranker fit(List<Example> examples, double kept, long seed) {

    Vocabulary vocabulary = new Vocabulary();
    List<Numbered> numbered = new ArrayList<>();
    long size = 1;
    for (Example example : examples) {
      List<int[]> options = new ArrayList<>();
      for (long[] option : example.options()) {
        options.add(Arrays.stream(option).mapToInt(vocabulary::add).toArray());
        size += option.length;
      }
      numbered.add(new Numbered(options, example.right()));
    }
    AdaGrad weights = new AdaGrad(vocabulary.size());
    Random random = new Random(seed);
    long passes = Math.max(FEWEST_PASSES, Math.min(MOST_PASSES, FEATURES / size));
    for (int pass = 0; pass < passes; pass++) {
      Collections.shuffle(numbered, random);
      numbered.forEach(example -> learn(example, weights, kept, random.nextLong()));
      if (pass >= passes / 2) {
        weights.addToMean();
      }
    }
    return new Ranker(new CrfWeights(new float[1], new float[1], vocabulary, weights.mean()));
  }

  /** The probability of each option. */
  public double[] probabilities(List<long[]> options) {
    return softmax(options.stream().mapToDouble(weights::sum).toArray());
  }

  @JsonValue
  CrfWeights weights() {
    return weights;
  }

  /** {@code salt} decides which features are hidden, and hides each from all the options. */
  private static void learn(Numbered example, AdaGrad weights, double kept, long salt) {
    double[] scores = new double[example.options().size()];
    for (int option = 0; option < scores.length; option++) {
      for (int feature : example.options().get(option)) {
        scores[option] += isKept(feature, kept, salt) ? weights.weights[feature] / kept : 0;
      }
    }
    double[] all = softmax(scores);
    Arrays.setAll(scores, i -> example.right().contains(i) ? scores[i] : -Double.MAX_VALUE);
    double[] right = softmax(scores);
    for (int option = 0; option < scores.length; option++) {
      for (int feature : example.options().get(option)) {
        if (isKept(feature, kept, salt)) {
          weights.add(feature, (right[option] - all[option]) / kept);
        }
      }
    }
    weights.step();
  }

  private static boolean isKept(int feature, double kept, long salt) {
    return (Hashes.mix(salt, feature) >>> 40) < kept * (1 << 24);
  }

  private static double[] softmax(double[] scores) {
    double top = Arrays.stream(scores).max().orElse(0);
    double[] powers = Arrays.stream(scores).map(score -> Math.exp(score - top)).toArray();
    double sum = Arrays.stream(powers).sum();
    return Arrays.stream(powers).map(power -> power / sum).toArray();
  }
}
