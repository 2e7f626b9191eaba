package org.remblai.aligner.comparator;

import com.fasterxml.jackson.databind.JsonNode;

/** How the values of one field are read and compared. Any thread may use it. */
public interface Comparison {
  ComparedValue read(JsonNode node);

  /** From 0 to 1, for two values that are not empty. */
  double quality(ComparedValue truth, ComparedValue prediction);

  /** What one record would hold in place of these two values, neither of them empty. */
  ComparedValue unite(ComparedValue first, ComparedValue second);

  /** Prepares to compare each of {@code rows} with each of {@code columns}. */
  default Grid grid(ComparedValue[] rows, ComparedValue[] columns, boolean truthInRows) {
    return new Grid(this, rows, columns, truthInRows);
  }
}
