package org.remblai.aligner.comparator;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * Compares the cells of a table, whose columns differ in kind: amounts as numbers, the rest as
 * text.
 */
public record CellComparison(Comparison number, Comparison text) implements Comparison {
  @Override
  public ComparedValue read(JsonNode scalar) {
    return Scalars.isZeroLed(scalar.asText().strip()) ? text.read(scalar) : number.read(scalar);
  }

  @Override
  public double quality(ComparedValue truth, ComparedValue prediction) {
    if (truth instanceof Text && prediction instanceof Text) {
      return Scalars.isZeroLed(truth.toString())
          ? number.quality(truth, prediction)
          : text.quality(truth, prediction);
    }
    return number.quality(truth, prediction);
  }

  @Override
  public ComparedValue unite(ComparedValue first, ComparedValue second) {
    return number.unite(first, second);
  }
}
