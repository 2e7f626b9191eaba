package org.remblai.aligner.comparator;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.remblai.aligner.meaning.Codes;
import org.remblai.aligner.meaning.EmbeddingModel;
import org.remblai.aligner.meaning.Embeddings;
import org.remblai.common.value.Letters;

/** The cosine of two texts' embeddings, or 0 if their numbers and codes differ. */
public final class MeaningComparison extends TextComparison {
  /** Quality 1 says that two values are the same, which only equal texts are. */
  private static final double MOST = 0.999;

  private final EmbeddingModel model;

  @SuppressWarnings("ArrayRecordComponent")
  private record Embedded(String text, String letters, List<String> codes, float[] vector) {
    double similarity(Embedded other) {
      if (!codes.equals(other.codes)) {
        return 0;
      }
      // To a model, a word in capitals or without its accents may be quite another.
      if (letters.equals(other.letters)) {
        return text.equals(other.text) ? 1 : MOST;
      }
      return Math.max(0, Math.min(MOST, Embeddings.cosine(vector, other.vector)));
    }
  }

  public MeaningComparison(Normalising normalising, EmbeddingModel model) {
    super(normalising, (a, b) -> similarity(model, a, b));
    this.model = model;
  }

  /** Embeds all the texts together, which is quicker than pair by pair. */
  @Override
  public Grid grid(ComparedValue[] rows, ComparedValue[] columns, boolean truthInRows) {
    List<ComparedValue> values = Stream.of(rows, columns).flatMap(Arrays::stream).toList();
    if (values.size() <= 2) {
      return super.grid(rows, columns, truthInRows);
    }
    Embedded[] embedded = embed(model, values);
    return new Grid(this, rows, columns, truthInRows) {
      @Override
      public double quality(int row, int column) {
        if (!(rows[row] instanceof Text ours && columns[column] instanceof Text theirs)) {
          return 0;
        }
        return (ours.number() || theirs.number()) && same(ours, theirs)
            ? 1
            : embedded[row].similarity(embedded[rows.length + column]);
      }
    };
  }

  private static double similarity(EmbeddingModel model, Text a, Text b) {
    if (same(a, b)) {
      return 1;
    }
    Embedded[] pair = embed(model, List.of(a, b));
    return pair[0].similarity(pair[1]);
  }

  private static Embedded[] embed(EmbeddingModel model, List<ComparedValue> values) {
    List<String> texts =
        values.stream().map(value -> value.isEmpty() ? "" : value.toString()).toList();
    Map<String, float[]> vectors =
        Embeddings.of(model).vectors(texts.stream().filter(text -> !text.isEmpty()).toList());
    return texts.stream()
        .map(
            text ->
                new Embedded(
                    text,
                    Letters.fold(text),
                    Codes.in(text),
                    vectors.getOrDefault(text, new float[0])))
        .toArray(Embedded[]::new);
  }
}
