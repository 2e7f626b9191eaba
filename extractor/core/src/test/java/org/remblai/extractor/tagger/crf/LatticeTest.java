package org.remblai.extractor.tagger.crf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tribuo.classification.sgd.crf.CRFParameters;
import org.tribuo.classification.sgd.crf.Chunk;
import org.tribuo.classification.sgd.protos.CRFParametersProto;
import org.tribuo.math.la.DenseMatrix;
import org.tribuo.math.la.DenseVector;
import org.tribuo.math.la.SparseVector;
import org.tribuo.math.la.Tensor;

/** The tuned decoder against Tribuo's own, on random weights. */
class LatticeTest {
  private static final int LABELS = 5;
  private static final int FEATURES = 40;
  private static final int LENGTH = 300;

  private final Random random = new Random(7);
  private final CRFParameters crf = blank();
  private final SparseVector[] tokens = new SparseVector[LENGTH];
  private final Lattice lattice;

  LatticeTest() {
    crf.set(
        new Tensor[] {
          DenseVector.createDenseVector(gaussians(LABELS)), matrix(FEATURES), matrix(LABELS)
        });
    Vocabulary vocabulary = new Vocabulary();
    IntStream.range(0, FEATURES).forEach(feature -> vocabulary.add((long) feature << 32));
    int[][] features = new int[LENGTH][];
    Arrays.setAll(features, token -> random.ints(0, FEATURES).distinct().limit(3).toArray());
    Arrays.setAll(
        tokens,
        token ->
            SparseVector.createSparseVector(FEATURES, features[token], new double[] {1, 1, 1}));
    CrfWeights saved = CrfWeights.read(ByteBuffer.wrap(weights(vocabulary).bytes()), LABELS);
    lattice =
        saved.lattice(
            new TokenFeatures() {
              private int at;

              @Override
              public int of(int token) {
                at = token;
                return 3;
              }

              @Override
              public long key(int index) {
                return (long) features[at][index] << 32;
              }
            },
            LENGTH);
  }

  @Test
  void findsTribuosBestPath() {
    assertThat(lattice.best()).isEqualTo(crf.predict(tokens));
  }

  @Test
  void givesTribuosMarginals() {
    DenseVector[] marginals = crf.predictMarginals(tokens);
    for (int token = 0; token < LENGTH; token++) {
      for (int label = 0; label < LABELS; label++) {
        assertThat(lattice.marginal(token, label))
            .isCloseTo(marginals[token].get(label), within(1e-5));
      }
    }
  }

  @Test
  void aSpanIsAsLikelyAsItsLabelsLessTheChanceThatTheyGoOn() {
    for (int from = 1; from < 30; from++) {
      List<Double> pinned =
          crf.predictConfidenceUsingCBP(
              tokens,
              List.of(new Chunk(from, new int[] {1, 2}), new Chunk(from, new int[] {1, 2, 2})));
      assertThat(lattice.span(from, from + 2, 1, 2))
          .isCloseTo(pinned.get(0) - pinned.get(1), within(1e-5));
    }
  }

  @Test
  void givesTribuosGradient() {
    int[] known = random.ints(LENGTH, 0, LABELS).toArray();
    double[] byToken = new double[LENGTH * LABELS];
    double[] byTransition = new double[LABELS * LABELS];
    lattice.addGradient(known, byToken, byTransition);

    Tensor[] expected = crf.valueAndGradient(tokens, known).getB();
    for (int label = 0; label < LABELS; label++) {
      int own = label;
      assertThat(
              IntStream.range(0, LENGTH).mapToDouble(token -> byToken[token * LABELS + own]).sum())
          .isCloseTo(((DenseVector) expected[0]).get(label), within(1e-2));
      for (int to = 0; to < LABELS; to++) {
        assertThat(byTransition[label * LABELS + to])
            .isCloseTo(((DenseMatrix) expected[2]).get(label, to), within(1e-2));
      }
    }
  }

  @Test
  void tokensWhoseLabelsAreUnknownTeachNothing() {
    double[] byToken = new double[LENGTH * LABELS];
    lattice.addGradient(
        IntStream.generate(() -> Corpus.UNKNOWN).limit(LENGTH).toArray(),
        byToken,
        new double[LABELS * LABELS]);

    assertThat(Arrays.stream(byToken).map(Math::abs).max().orElseThrow()).isLessThan(1e-9);
  }

  /** Tribuo offers no public constructor, but builds its parameters from a message. */
  private static CRFParameters blank() {
    CRFParametersProto zeros =
        CRFParametersProto.newBuilder()
            .setNumLabels(LABELS)
            .setBiases(new DenseVector(LABELS).serialize())
            .setFeatureLabelWeights(new DenseMatrix(LABELS, FEATURES).serialize())
            .setLabelLabelWeights(new DenseMatrix(LABELS, LABELS).serialize())
            .setNumFeatures(FEATURES)
            .build();
    try {
      return CRFParameters.deserializeFromProto(0, CRFParameters.class.getName(), Any.pack(zeros));
    } catch (InvalidProtocolBufferException e) {
      throw new AssertionError(e);
    }
  }

  private CrfWeights weights(Vocabulary vocabulary) {
    float[] biases = new float[LABELS];
    float[] transitions = new float[LABELS * LABELS];
    float[] rows = new float[LABELS * FEATURES];
    for (int label = 0; label < LABELS; label++) {
      biases[label] = (float) ((DenseVector) crf.get()[0]).get(label);
      for (int to = 0; to < LABELS; to++) {
        transitions[label * LABELS + to] = (float) ((DenseMatrix) crf.get()[2]).get(label, to);
      }
      for (int feature = 0; feature < FEATURES; feature++) {
        rows[feature * LABELS + label] = (float) ((DenseMatrix) crf.get()[1]).get(label, feature);
      }
    }
    return new CrfWeights(biases, transitions, vocabulary, rows);
  }

  private DenseMatrix matrix(int columns) {
    return DenseMatrix.createDenseMatrix(
        Stream.generate(() -> gaussians(columns)).limit(LABELS).toArray(double[][]::new));
  }

  private double[] gaussians(int count) {
    return IntStream.range(0, count).mapToDouble(unused -> random.nextGaussian()).toArray();
  }
}
