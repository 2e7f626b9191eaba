package org.remblai.extractor.tagger.crf;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import org.tribuo.classification.sgd.crf.CRFParameters;
import org.tribuo.classification.sgd.protos.CRFParametersProto;
import org.tribuo.math.la.DenseMatrix;
import org.tribuo.math.la.DenseVector;
import org.tribuo.math.la.SparseVector;
import org.tribuo.math.la.Tensor;
import org.tribuo.math.optimisers.AdaGrad;

/**
 * Fits Tribuo's CRF with its AdaGrad. The loop is here, and not {@code CRFTrainer}'s, for two
 * things that make a few pages go further: each pass cuts the pages afresh into short stretches,
 * which gives many more steps, and hides a random share of the features (dropout), so that no word
 * is leant on.
 */
public final class Fitting {
  private static final double RATE = 0.1;
  private static final double KEPT = 0.35;
  private static final int STRETCH = 64;
  private static final int FEWEST_PASSES = 4;
  private static final int MOST_PASSES = 20;

  /** Between those bounds, passes are made until about this many tokens have been seen. */
  private static final int TOKENS = 600_000;

  private record Stretch(int sequence, int from, int to) {}

  private final Corpus corpus;
  private final Random random;

  private Fitting(Corpus corpus, long seed) {
    this.corpus = corpus;
    random = new Random(seed);
  }

  /** The same corpus and seed give the same weights. {@code progress} is told the share done. */
  public static CrfWeights fit(Corpus corpus, long seed, DoubleConsumer progress) {
    return weights(new Fitting(corpus, seed).averaged(progress), corpus.vocabulary);
  }

  static CRFParameters blank(int features, int labels) {
    // Tribuo offers no public constructor, but builds its parameters from a message.
    CRFParametersProto zeros =
        CRFParametersProto.newBuilder()
            .setNumLabels(labels)
            .setBiases(new DenseVector(labels).serialize())
            .setFeatureLabelWeights(new DenseMatrix(labels, features).serialize())
            .setLabelLabelWeights(new DenseMatrix(labels, labels).serialize())
            .setNumFeatures(features)
            .build();
    try {
      return CRFParameters.deserializeFromProto(0, CRFParameters.class.getName(), Any.pack(zeros));
    } catch (InvalidProtocolBufferException e) {
      throw new AssertionError("the message was made just above", e);
    }
  }

  /**
   * From the tensors of {@link CRFParameters#get}: biases, weights by label and feature, and
   * transitions.
   */
  static CrfWeights weights(Tensor[] tensors, Vocabulary vocabulary) {
    int labels = ((DenseVector) tensors[0]).size();
    float[] biases = new float[labels];
    float[] transitions = new float[labels * labels];
    float[] rows = new float[labels * vocabulary.size()];
    for (int label = 0; label < labels; label++) {
      biases[label] = (float) ((DenseVector) tensors[0]).get(label);
      for (int to = 0; to < labels; to++) {
        transitions[label * labels + to] = (float) ((DenseMatrix) tensors[2]).get(label, to);
      }
      for (int feature = 0; feature < vocabulary.size(); feature++) {
        rows[feature * labels + label] = (float) ((DenseMatrix) tensors[1]).get(label, feature);
      }
    }
    return new CrfWeights(biases, transitions, vocabulary, rows);
  }

  /** The mean of the weights after each of the later passes, which is steadier than the last. */
  private Tensor[] averaged(DoubleConsumer progress) {
    CRFParameters crf = blank(corpus.vocabulary.size(), corpus.labelCount);
    AdaGrad optimiser = new AdaGrad(RATE, 0.1);
    optimiser.initialise(crf);
    int passes =
        Math.max(FEWEST_PASSES, Math.min(MOST_PASSES, TOKENS / Math.max(1, corpus.tokens())));
    Tensor[] mean = crf.getEmptyCopy();
    int averaged = passes / 2;
    for (int pass = 0; pass < passes; pass++) {
      for (Stretch stretch : stretches()) {
        int[] labels =
            Arrays.copyOfRange(corpus.labels[stretch.sequence()], stretch.from(), stretch.to());
        SparseVector[] tokens = new SparseVector[labels.length];
        Arrays.setAll(
            tokens, i -> thinned(corpus.features[stretch.sequence()][stretch.from() + i]));
        crf.update(optimiser.step(crf.valueAndGradient(tokens, labels).getB(), 1));
      }
      for (int i = 0; pass >= passes - averaged && i < mean.length; i++) {
        mean[i].intersectAndAddInPlace(crf.get()[i], weight -> weight / averaged);
      }
      progress.accept((pass + 1.0) / passes);
    }
    return mean;
  }

  private List<Stretch> stretches() {
    List<Stretch> stretches = new ArrayList<>();
    for (int sequence = 0; sequence < corpus.labels.length; sequence++) {
      int length = corpus.labels[sequence].length;
      for (int from = 0; from < length; ) {
        int to = Math.min(length, from + STRETCH / 2 + random.nextInt(STRETCH));
        stretches.add(new Stretch(sequence, from, to));
        from = to;
      }
    }
    Collections.shuffle(stretches, random);
    return stretches;
  }

  /**
   * Tribuo cannot merge an empty gradient, so a token that would lose all keeps its first feature.
   */
  private SparseVector thinned(int[] features) {
    int[] kept = new int[Math.max(1, features.length)];
    int count = 0;
    for (int feature : features) {
      if (random.nextDouble() < KEPT) {
        kept[count++] = feature;
      }
    }
    double[] values = new double[Math.max(1, count)];
    Arrays.fill(values, count == 0 ? 0 : 1 / KEPT);
    return SparseVector.createSparseVector(
        corpus.vocabulary.size(), Arrays.copyOf(kept, values.length), values);
  }
}
