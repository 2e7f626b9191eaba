package org.remblai.aligner.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Grid;
import org.remblai.aligner.comparator.Scalars;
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
    ComparedField item = new ComparedField(name, FieldPath.ROOT, 1, scalar);
    list = new NestedRecords(new RecordComparison(List.of(item), false, matching, threshold));
  }

  /** How the items of two lists are matched. */
  public RecordComparison rubric() {
    return list.rubric();
  }

  /** A value as a list; {@code source} is what it was read from. */
  public static List<ComparedRecord> items(ComparedValue value, JsonNode source) {
    return value.isEmpty() || value instanceof RecordList
        ? NestedRecords.entries(value)
        : List.of(new ComparedRecord(0, source, new ComparedValue[] {value}, List.of()));
  }

  @Override
  public ComparedValue read(JsonNode node) {
    if (!node.isContainerNode()) {
      return scalar.read(node);
    }
    ArrayNode scalars = Json.MAPPER.createArrayNode();
    Scalars.forEach(node, scalars::add);
    ComparedValue value = list.read(scalars);
    List<ComparedRecord> items = NestedRecords.entries(value);
    return items.size() == 1 ? items.get(0).value(0) : value;
  }

  @Override
  public double quality(ComparedValue truth, ComparedValue prediction) {
    return truth instanceof RecordList || prediction instanceof RecordList
        ? list.quality(asList(truth), asList(prediction))
        : scalar.quality(truth, prediction);
  }

  @Override
  public ComparedValue unite(ComparedValue first, ComparedValue second) {
    return first instanceof RecordList || second instanceof RecordList
        ? list.unite(asList(first), asList(second))
        : scalar.unite(first, second);
  }

  @Override
  public Grid grid(ComparedValue[] rows, ComparedValue[] columns, boolean truthInRows) {
    return holdsList(rows) || holdsList(columns)
        ? new Grid(this, rows, columns, truthInRows)
        : scalar.grid(rows, columns, truthInRows);
  }

  private static ComparedValue asList(ComparedValue value) {
    return value instanceof RecordList
        ? value
        : new RecordList(items(value, Json.MAPPER.getNodeFactory().textNode(value.toString())));
  }

  private static boolean holdsList(ComparedValue[] values) {
    for (ComparedValue value : values) {
      if (value instanceof RecordList) {
        return true;
      }
    }
    return false;
  }
}
