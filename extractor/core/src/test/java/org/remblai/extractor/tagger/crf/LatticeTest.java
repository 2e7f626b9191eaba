package org.remblai.extractor.tagger.crf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tribuo.classification.sgd.crf.CRFParameters;
import org.tribuo.classification.sgd.crf.Chunk;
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
  private final CRFParameters crf = Fitting.blank(FEATURES, LABELS);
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
    CrfWeights saved =
        CrfWeights.read(ByteBuffer.wrap(Fitting.weights(crf.get(), vocabulary).bytes()), LABELS);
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

  private DenseMatrix matrix(int columns) {
    return DenseMatrix.createDenseMatrix(
        Stream.generate(() -> gaussians(columns)).limit(LABELS).toArray(double[][]::new));
  }

  private double[] gaussians(int count) {
    return IntStream.range(0, count).mapToDouble(unused -> random.nextGaussian()).toArray();
  }
}
