package org.remblai.aligner.record;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Grid;

/**
 * Lets a comparator of scalars take the rows of a table: lists in a list, whose cells are compared
 * place by place. A row's quality is the mean over the places that either side fills.
 */
record ScalarOrRow(Comparison scalar) implements Comparison {
  /** The cells of a row, up to the last that is not empty. */
  record TableRow(List<ComparedValue> values) implements ComparedValue {
    @Override
    public long fingerprint() {
      long fingerprint = 0;
      for (ComparedValue value : values) {
        fingerprint = ComparedValue.mix(fingerprint, value.fingerprint());
      }
      return fingerprint;
    }

    @Override
    public String toString() {
      return "#" + fingerprint();
    }
  }

  @Override
  public ComparedValue read(JsonNode node) {
    if (!node.isContainerNode()) {
      return scalar.read(node);
    }
    List<ComparedValue> cells = new ArrayList<>(node.size());
    node.forEach(cell -> cells.add(read(cell)));
    while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return cells.isEmpty()
        ? ComparedValue.EMPTY
        : cells.size() == 1 ? cells.get(0) : new TableRow(cells);
  }

  @Override
  public double quality(ComparedValue truth, ComparedValue prediction) {
    if (!(truth instanceof TableRow || prediction instanceof TableRow)) {
      return scalar.quality(truth, prediction);
    }
    double earned = 0;
    int counted = 0;
    for (int place = Math.max(width(truth), width(prediction)) - 1; place >= 0; place--) {
      ComparedValue ours = cell(truth, place);
      ComparedValue theirs = cell(prediction, place);
      counted += ours.isEmpty() && theirs.isEmpty() ? 0 : 1;
      earned += ours.isEmpty() || theirs.isEmpty() ? 0 : quality(ours, theirs);
    }
    return earned / counted;
  }

  @Override
  public ComparedValue unite(ComparedValue first, ComparedValue second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    if (!(first instanceof TableRow || second instanceof TableRow)) {
      return scalar.unite(first, second);
    }
    return new TableRow(
        IntStream.range(0, Math.max(width(first), width(second)))
            .mapToObj(place -> unite(cell(first, place), cell(second, place)))
            .toList());
  }

  @Override
  public Grid grid(ComparedValue[] rows, ComparedValue[] columns, boolean truthInRows) {
    return holdsRow(rows) || holdsRow(columns)
        ? new Grid(this, rows, columns, truthInRows)
        : scalar.grid(rows, columns, truthInRows);
  }

  /** A scalar is a row of one cell. */
  static int width(ComparedValue row) {
    return row instanceof TableRow cells ? cells.values.size() : 1;
  }

  static ComparedValue cell(ComparedValue row, int place) {
    if (place >= width(row)) {
      return ComparedValue.EMPTY;
    }
    return row instanceof TableRow cells ? cells.values.get(place) : row;
  }

  private static boolean holdsRow(ComparedValue[] values) {
    for (ComparedValue value : values) {
      if (value instanceof TableRow) {
        return true;
      }
    }
    return false;
  }
}
