package org.remblai.extractor.tagger.crf;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.ByteBuffer;

/** What a linear-chain conditional random field has learnt, laid out for decoding. */
public final class CrfWeights {
  final int labels;

  /** A row for each label, from which the chain goes to each column. */
  private final float[] transitions;

  private final float[] biases;
  private final Vocabulary features;

  /** A row for each feature, a column for each label. */
  private final float[] rows;

  CrfWeights(float[] biases, float[] transitions, Vocabulary features, float[] rows) {
    this.labels = biases.length;
    this.biases = biases;
    this.transitions = transitions;
    this.features = features;
    this.rows = rows;
  }

  /**
   * Reads what {@link #bytes} wrote.
   *
   * @throws IllegalArgumentException if these are no weights for that many labels
   */
  public static CrfWeights read(ByteBuffer in, int labels) {
    long rest = in.remaining() - 4L * labels * (labels + 1);
    long each = 8 + 4L * labels;
    if (labels < 1 || rest < 0 || rest % each != 0) {
      throw new IllegalArgumentException("its weights do not fit its tags");
    }
    Vocabulary features = new Vocabulary();
    for (long feature = 0; feature < rest / each; feature++) {
      if (features.add(in.getLong()) != feature) {
        throw new IllegalArgumentException("it lists a feature twice");
      }
    }
    return new CrfWeights(
        floats(in, labels),
        floats(in, labels * labels),
        features,
        floats(in, labels * features.size()));
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static CrfWeights fromJson(byte[] counted) {
    ByteBuffer in = ByteBuffer.wrap(counted);
    return read(in, in.remaining() < 2 ? 0 : in.getShort());
  }

  /** The number of labels, then {@link #bytes}. */
  @JsonValue
  byte[] toJson() {
    byte[] bytes = bytes();
    return ByteBuffer.allocate(2 + bytes.length).putShort((short) labels).put(bytes).array();
  }

  public boolean knows(long feature) {
    return features.find(feature) >= 0;
  }

  public int labels() {
    return labels;
  }

  public byte[] bytes() {
    ByteBuffer out =
        ByteBuffer.allocate(8 * features.size() + 4 * (labels + transitions.length + rows.length));
    for (int feature = 0; feature < features.size(); feature++) {
      out.putLong(features.key(feature));
    }
    out.asFloatBuffer().put(biases).put(transitions).put(rows);
    return out.array();
  }

  /** Scores every label of every token of a sequence. */
  public Lattice lattice(TokenFeatures evidence, int length) {
    float[] scores = new float[length * labels];
    for (int token = 0; token < length; token++) {
      int at = token * labels;
      System.arraycopy(biases, 0, scores, at, labels);
      for (int index = evidence.of(token) - 1; index >= 0; index--) {
        int row = features.find(evidence.key(index)) * labels;
        if (row >= 0) {
          for (int label = 0; label < labels; label++) {
            scores[at + label] += rows[row + label];
          }
        }
      }
    }
    return new Lattice(labels, transitions, scores);
  }

  /** The sum of some features' weights for the first label. */
  double sum(long[] keys) {
    double sum = 0;
    for (long key : keys) {
      int row = features.find(key) * labels;
      sum += row < 0 ? 0 : rows[row];
    }
    return sum;
  }

  private static float[] floats(ByteBuffer in, int count) {
    float[] values = new float[count];
    for (int i = 0; i < count; i++) {
      values[i] = in.getFloat();
      if (!(Math.abs(values[i]) < 100)) {
        throw new IllegalArgumentException("a weight is out of range");
      }
    }
    return values;
  }
}
