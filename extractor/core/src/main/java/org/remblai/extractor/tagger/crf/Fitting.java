package org.remblai.extractor.tagger.crf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Fits a linear-chain CRF (Lafferty et al. 2001) by AdaGrad (Duchi et al. 2011). Three things make
 * a few pages go further. Each pass cuts the pages afresh into short stretches, which gives many
 * more steps. It hides a random share of the features (dropout), so that no word is leant on. And a
 * token whose label is unknown may take any (Tsuboi et al. 2008), so that it teaches nothing false.
 */
public final class Fitting {

  /** A true label must win by this much (softmax-margin, Gimpel and Smith 2010). */
  private static final float MARGIN = 2;

  /**
   * A token shows all its features once fitting is over, so the order of fields must count for
   * more.
   */
  private static final float TRANSITION_GAIN = 1.3f;

  private static final int STRETCH = 64;
  private static final int FEWEST_PASSES = 4;
  private static final int MOST_PASSES = 40;

  /** Between those bounds, passes are made until about this many tokens have been seen. */
  private static final int TOKENS = 800_000;

  /** Most labels are all but impossible for most tokens, and their weights are left alone. */
  private static final double NEGLIGIBLE = 0.002;

  private record Stretch(int sequence, int from, int to) {}

  private final Corpus corpus;
  private final double kept;
  private final int labels;
  private final Random order;
  private final SplittableRandom dropout;
  private final AdaGrad biases;
  private final AdaGrad transitions;
  private final AdaGrad rows;

  private Fitting(Corpus corpus, double kept, long seed) {
    this.kept = kept;
    this.corpus = corpus;
    labels = corpus.labelCount;
    order = new Random(seed);
    dropout = new SplittableRandom(seed);
    biases = new AdaGrad(labels);
    transitions = new AdaGrad(labels * labels);
    rows = new AdaGrad(labels * corpus.vocabulary.size());
  }

  /**
   * The same corpus and seed give the same weights. A step shows the share {@code kept} of the
   * features.
   */
  public static CrfWeights fit(Corpus corpus, double kept, long seed) {
    return new Fitting(corpus, kept, seed).averaged();
  }

  /** The mean of the weights after each of the later passes, which is steadier than the last. */
  private CrfWeights averaged() {
    int passes =
        Math.max(FEWEST_PASSES, Math.min(MOST_PASSES, TOKENS / Math.max(1, corpus.tokens())));
    for (int pass = 0; pass < passes; pass++) {
      stretches().forEach(this::learn);
      if (pass >= passes / 2) {
        List.of(biases, transitions, rows).forEach(AdaGrad::addToMean);
      }
    }
    float[] steps = transitions.mean();
    for (int i = 0; i < steps.length; i++) {
      steps[i] *= TRANSITION_GAIN;
    }
    return new CrfWeights(biases.mean(), steps, corpus.vocabulary, rows.mean());
  }

  private List<Stretch> stretches() {
    List<Stretch> stretches = new ArrayList<>();
    for (int sequence = 0; sequence < corpus.labels.length; sequence++) {
      int length = corpus.labels[sequence].length;
      for (int from = 0; from < length; ) {
        int to = Math.min(length, from + STRETCH / 2 + order.nextInt(STRETCH));
        stretches.add(new Stretch(sequence, from, to));
        from = to;
      }
    }
    Collections.shuffle(stretches, order);
    return stretches;
  }

  /** One step: towards the counts that the known labels give, and away from the model's own. */
  private void learn(Stretch stretch) {
    int[] known =
        Arrays.copyOfRange(corpus.labels[stretch.sequence()], stretch.from(), stretch.to());
    int[][] features = new int[known.length][];
    Arrays.setAll(features, i -> thinned(corpus.features[stretch.sequence()][stretch.from() + i]));
    Lattice lattice = new Lattice(labels, transitions.weights, scores(features, known));
    double[] byToken = new double[known.length * labels];
    double[] byTransition = new double[labels * labels];
    lattice.addGradient(known, byToken, byTransition);

    for (int i = 0; i < byToken.length; i++) {
      if (Math.abs(byToken[i]) > NEGLIGIBLE) {
        biases.add(i % labels, byToken[i]);
        for (int feature : features[i / labels]) {
          rows.add(feature * labels + i % labels, byToken[i] / kept);
        }
      }
    }
    for (int i = 0; i < byTransition.length; i++) {
      transitions.add(i, byTransition[i]);
    }
    List.of(biases, transitions, rows).forEach(AdaGrad::step);
  }

  private float[] scores(int[][] features, int[] known) {
    float[] scores = new float[features.length * labels];
    float[] sums = new float[labels];
    for (int token = 0; token < features.length; token++) {
      Arrays.fill(sums, 0);
      for (int feature : features[token]) {
        for (int label = 0; label < labels; label++) {
          sums[label] += rows.weights[feature * labels + label];
        }
      }
      for (int label = 0; label < labels; label++) {
        scores[token * labels + label] =
            biases.weights[label]
                + sums[label] / (float) kept
                - (label == known[token] ? MARGIN : 0);
      }
    }
    return scores;
  }

  private int[] thinned(int[] features) {
    int[] shown = new int[features.length];
    int count = 0;
    for (int feature : features) {
      shown[count] = feature;
      count += dropout.nextDouble() < kept ? 1 : 0;
    }
    return Arrays.copyOf(shown, count);
  }
}
