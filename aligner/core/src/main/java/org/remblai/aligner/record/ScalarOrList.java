package org.remblai.aligner.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Grid;
import org.remblai.aligner.comparator.Scalars;
import org.remblai.aligner.comparator.Value;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;

/**
 * Lets a comparator of scalars take lists too: their items are matched as records are. Beside a
 * list, a scalar is a list of one.
 */
public final class ScalarOrList implements Comparison {
  private final Comparison scalar;
  private final NestedRecords list;

  public ScalarOrList(String name, Comparison scalar, Matching matching, double threshold) {
    this.scalar = scalar;
    Field item = new Field(name, FieldPath.ROOT, 1, scalar);
    list = new NestedRecords(new Rubric(List.of(item), false, matching, threshold));
  }

  /** How the items of two lists are matched. */
  public Rubric rubric() {
    return list.rubric();
  }

  /** A value as a list; {@code source} is what it was read from. */
  public static List<Entry> items(Value value, JsonNode source) {
    return value.isEmpty() || value instanceof Entries
        ? NestedRecords.entries(value)
        : List.of(new Entry(0, source, new Value[] {value}, List.of()));
  }

  @Override
  public Value read(JsonNode node) {
    if (!node.isContainerNode()) {
      return scalar.read(node);
    }
    ArrayNode scalars = Json.MAPPER.createArrayNode();
    Scalars.forEach(node, scalars::add);
    Value value = list.read(scalars);
    List<Entry> items = NestedRecords.entries(value);
    return items.size() == 1 ? items.get(0).value(0) : value;
  }

  @Override
  public double quality(Value truth, Value prediction) {
    return truth instanceof Entries || prediction instanceof Entries
        ? list.quality(asList(truth), asList(prediction))
        : scalar.quality(truth, prediction);
  }

  @Override
  public Value unite(Value first, Value second) {
    return first instanceof Entries || second instanceof Entries
        ? list.unite(asList(first), asList(second))
        : scalar.unite(first, second);
  }

  @Override
  public Grid grid(Value[] rows, Value[] columns, boolean truthInRows) {
    return holdsList(rows) || holdsList(columns)
        ? new Grid(this, rows, columns, truthInRows)
        : scalar.grid(rows, columns, truthInRows);
  }

  private static Value asList(Value value) {
    return value instanceof Entries
        ? value
        : new Entries(items(value, Json.MAPPER.getNodeFactory().textNode(value.toString())));
  }

  private static boolean holdsList(Value[] values) {
    for (Value value : values) {
      if (value instanceof Entries) {
        return true;
      }
    }
    return false;
  }
}
