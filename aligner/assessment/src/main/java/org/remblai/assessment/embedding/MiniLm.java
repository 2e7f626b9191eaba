package org.remblai.assessment.embedding;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.Erf;
import org.remblai.aligner.meaning.Embedder;

/**
 * The built-in model: a BERT encoder (Devlin et al. 2018, arXiv:1810.04805) whose outputs are
 * pooled (Reimers and Gurevych 2020, arXiv:2004.09813). A token costs 21 million multiplications,
 * few enough for plain Java, which needs no native library. A text's vector does not depend on its
 * batch.
 */
final class MiniLm implements Embedder {
  private static final int WIDTH = 384;
  private static final int LAYERS = 12;
  private static final int HEAD = 32;

  /** The most pieces that it was trained on. A longer text is read in several windows. */
  private static final int WINDOW = 126;

  /**
   * Tokens that pass through the weights together, so that these are read from memory less often.
   */
  private static final int BATCH = 48;

  private final UnigramTokenizer tokenizer;
  private final FloatBuffer words;
  private final float[] positions;
  private final float[] types;
  private final LayerNorm inputNorm;
  private final List<EncoderLayer> layers;

  /** Pieces of the text at {@code text}, between the marks of start and end. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Window(int text, int[] tokens) {}

  MiniLm(UnigramTokenizer tokenizer, FloatTensors tensors) {
    this.tokenizer = tokenizer;
    words = tensors.get("embeddings.word_embeddings.weight");
    positions = tensors.array("embeddings.position_embeddings.weight");
    types = tensors.array("embeddings.token_type_embeddings.weight");
    inputNorm = new LayerNorm(tensors, "embeddings");
    layers =
        IntStream.range(0, LAYERS)
            .mapToObj(i -> new EncoderLayer(tensors, "encoder.layer." + i))
            .toList();
  }

  @Override
  public List<float[]> embed(List<String> texts) {
    List<List<Window>> batches = batches(texts);
    List<float[]> sums = Stream.generate(() -> new float[WIDTH]).limit(texts.size()).toList();
    List<List<float[]>> pooled = batches.parallelStream().map(this::encode).toList();
    for (int b = 0; b < batches.size(); b++) {
      for (int w = 0; w < batches.get(b).size(); w++) {
        add(pooled.get(b).get(w), sums.get(batches.get(b).get(w).text()));
      }
    }
    return sums;
  }

  private List<List<Window>> batches(List<String> texts) {
    List<List<Window>> batches = new ArrayList<>();
    int held = BATCH;
    for (int text = 0; text < texts.size(); text++) {
      int[] pieces = tokenizer.encode(texts.get(text));
      for (int from = 0; from < pieces.length; from += WINDOW) {
        int[] tokens = new int[Math.min(WINDOW, pieces.length - from) + 2];
        tokens[0] = UnigramTokenizer.START;
        System.arraycopy(pieces, from, tokens, 1, tokens.length - 2);
        tokens[tokens.length - 1] = UnigramTokenizer.END;
        if (held >= BATCH) {
          batches.add(new ArrayList<>());
          held = 0;
        }
        batches.get(batches.size() - 1).add(new Window(text, tokens));
        held += tokens.length;
      }
    }
    return batches;
  }

  /** The sum of each window's outputs. */
  private List<float[]> encode(List<Window> batch) {
    int[] bounds = new int[batch.size() + 1];
    List<float[]> inputs = new ArrayList<>();
    for (int w = 0; w < batch.size(); w++) {
      int[] tokens = batch.get(w).tokens();
      for (int at = 0; at < tokens.length; at++) {
        float[] input = new float[WIDTH];
        for (int i = 0; i < WIDTH; i++) {
          input[i] = words.get(tokens[at] * WIDTH + i) + positions[at * WIDTH + i] + types[i];
        }
        inputNorm.apply(input);
        inputs.add(input);
      }
      bounds[w + 1] = inputs.size();
    }
    float[][] states = inputs.toArray(float[][]::new);
    for (EncoderLayer layer : layers) {
      states = layer.apply(states, bounds);
    }
    List<float[]> sums = Stream.generate(() -> new float[WIDTH]).limit(batch.size()).toList();
    for (int w = 0; w < batch.size(); w++) {
      for (int token = bounds[w]; token < bounds[w + 1]; token++) {
        add(states[token], sums.get(w));
      }
    }
    return sums;
  }

  private static void add(float[] term, float[] sum) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += term[i];
    }
  }

  private static final class EncoderLayer {
    private final Linear query;
    private final Linear key;
    private final Linear value;
    private final Linear attended;
    private final LayerNorm attendedNorm;
    private final Linear widening;
    private final Linear output;
    private final LayerNorm outputNorm;

    EncoderLayer(FloatTensors tensors, String name) {
      query = new Linear(tensors, name + ".attention.self.query");
      key = new Linear(tensors, name + ".attention.self.key");
      value = new Linear(tensors, name + ".attention.self.value");
      attended = new Linear(tensors, name + ".attention.output.dense");
      attendedNorm = new LayerNorm(tensors, name + ".attention.output");
      widening = new Linear(tensors, name + ".intermediate.dense");
      output = new Linear(tensors, name + ".output.dense");
      outputNorm = new LayerNorm(tensors, name + ".output");
    }

    /** A token attends to those between the same two bounds. */
    float[][] apply(float[][] states, int[] bounds) {
      float[][] queries = query.apply(states);
      float[][] keys = key.apply(states);
      float[][] values = value.apply(states);
      float[][] mixed = new float[states.length][WIDTH];
      for (int w = 1; w < bounds.length; w++) {
        float[][] ownKeys = Arrays.copyOfRange(keys, bounds[w - 1], bounds[w]);
        float[][] ownValues = Arrays.copyOfRange(values, bounds[w - 1], bounds[w]);
        for (int token = bounds[w - 1]; token < bounds[w]; token++) {
          for (int head = 0; head < WIDTH; head += HEAD) {
            attend(queries[token], ownKeys, ownValues, head, mixed[token]);
          }
        }
      }
      float[][] middle = attendedNorm.ofSums(attended.apply(mixed), states);
      float[][] wide = widening.apply(middle);
      for (float[] row : wide) {
        gelu(row);
      }
      return outputNorm.ofSums(output.apply(wide), middle);
    }

    private static void attend(
        float[] query, float[][] keys, float[][] values, int head, float[] into) {
      double[] weights = new double[keys.length];
      double total = 0;
      for (int other = 0; other < keys.length; other++) {
        float product = 0;
        for (int i = head; i < head + HEAD; i++) {
          product += query[i] * keys[other][i];
        }
        weights[other] = StrictMath.exp(product / Math.sqrt(HEAD));
        total += weights[other];
      }
      for (int other = 0; other < keys.length; other++) {
        float share = (float) (weights[other] / total);
        for (int i = head; i < head + HEAD; i++) {
          into[i] += share * values[other][i];
        }
      }
    }

    private static void gelu(float[] row) {
      for (int i = 0; i < row.length; i++) {
        row[i] *= (float) (1 + Erf.value(row[i] / Math.sqrt(2))) / 2;
      }
    }
  }

  private static final class Linear {
    private final float[] bias;

    /** By input, so that the inner loop runs along arrays, which the JVM turns into vector code. */
    private final float[][] weights;

    Linear(FloatTensors tensors, String name) {
      bias = tensors.array(name + ".bias");
      float[] byOutput = tensors.array(name + ".weight");
      weights = new float[byOutput.length / bias.length][bias.length];
      for (int in = 0; in < weights.length; in++) {
        for (int out = 0; out < bias.length; out++) {
          weights[in][out] = byOutput[out * weights.length + in];
        }
      }
    }

    float[][] apply(float[][] inputs) {
      float[][] outputs = new float[inputs.length][];
      Arrays.setAll(outputs, token -> bias.clone());
      for (int in = 0; in < weights.length; in += 2) {
        for (int token = 0; token < inputs.length; token++) {
          addTwo(
              inputs[token][in],
              weights[in],
              inputs[token][in + 1],
              weights[in + 1],
              outputs[token]);
        }
      }
      return outputs;
    }

    private static void addTwo(float a, float[] first, float b, float[] second, float[] sums) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] += a * first[i] + b * second[i];
      }
    }
  }

  private static final class LayerNorm {
    private final float[] scale;
    private final float[] shift;

    LayerNorm(FloatTensors tensors, String name) {
      scale = tensors.array(name + ".LayerNorm.weight");
      shift = tensors.array(name + ".LayerNorm.bias");
    }

    float[][] ofSums(float[][] rows, float[][] residuals) {
      for (int token = 0; token < rows.length; token++) {
        add(residuals[token], rows[token]);
        apply(rows[token]);
      }
      return rows;
    }

    void apply(float[] row) {
      double sum = 0;
      double squares = 0;
      for (double x : row) {
        sum += x;
        squares += x * x;
      }
      double mean = sum / WIDTH;
      double deviation = Math.sqrt(squares / WIDTH - mean * mean + 1e-12);
      for (int i = 0; i < WIDTH; i++) {
        row[i] = (float) ((row[i] - mean) / deviation) * scale[i] + shift[i];
      }
    }
  }
}
