package org.remblai.aligner.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Grid;
import org.remblai.aligner.comparator.Scalars;
import org.remblai.aligner.comparator.Text;
import org.remblai.aligner.comparator.TextComparison;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;

/**
 * Lets a comparator of scalars take lists too: their items are matched as records are. Beside a
 * list, a scalar is a list of one. An item that is itself a list is a row, which keeps its order.
 */
public final class ScalarOrList implements Comparison {
  private final ScalarOrRow scalar;
  private final NestedRecords list;

  public ScalarOrList(String name, Comparison scalar, Matching matching, double threshold) {
    this.scalar = new ScalarOrRow(scalar);
    ComparedField item = new ComparedField(name, FieldPath.ROOT, 1, this.scalar);
    list = new NestedRecords(new RecordComparison(List.of(item), false, matching, threshold));
  }

  /** How the items of two lists are matched. */
  public RecordComparison recordComparison() {
    return list.recordComparison();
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
    ArrayNode all = Json.MAPPER.createArrayNode();
    forEachItem(node, all::add);
    ComparedValue value = list.read(all);
    List<ComparedRecord> items = NestedRecords.entries(value);
    return items.size() == 1 ? items.get(0).value(0) : value;
  }

  /** Visits the items of a value: its rows, and the scalars outside them. */
  public static void forEachItem(JsonNode value, Consumer<JsonNode> action) {
    for (JsonNode item : value.isArray() ? value : List.of(value)) {
      if (item.isArray()) {
        action.accept(item);
      } else {
        Scalars.forEach(item, action);
      }
    }
  }

  /** Reads a value of a record that is itself a list. */
  ComparedValue readRow(JsonNode cells) {
    return scalar.read(cells);
  }

  /** Whether its scalars are compared as text, and so have a character error rate. */
  public boolean comparesText() {
    return scalar.scalar() instanceof TextComparison;
  }

  /** The characters of a value that was read as text. */
  public static int characters(ComparedValue value) {
    if (value instanceof RecordList items) {
      return items.list().stream().mapToInt(item -> characters(item.value(0))).sum();
    }
    return value instanceof ScalarOrRow.TableRow row
        ? row.values().stream().mapToInt(ScalarOrList::characters).sum()
        : Text.codePoints(value).length;
  }

  /** The characters to add, drop or replace to make a predicted text, or list of them, true. */
  public int edits(ComparedValue truth, ComparedValue prediction) {
    if (truth instanceof Text ours && prediction instanceof Text theirs) {
      return TextComparison.edits(ours, theirs);
    }
    int edits = characters(truth) + characters(prediction);
    if (truth.isEmpty() || prediction.isEmpty()) {
      return edits;
    }
    if (truth instanceof RecordList || prediction instanceof RecordList) {
      for (Pair pair :
          recordComparison()
              .align(
                  NestedRecords.entries(asList(truth)), NestedRecords.entries(asList(prediction)))
              .pairs()) {
        edits += edits(pair.truth().value(0), pair.prediction().value(0));
        for (ComparedRecord side : List.of(pair.truth(), pair.prediction())) {
          edits -= side.records().stream().mapToInt(item -> characters(item.value(0))).sum();
        }
      }
      return edits;
    }
    return IntStream.range(0, Math.max(ScalarOrRow.width(truth), ScalarOrRow.width(prediction)))
        .map(place -> edits(ScalarOrRow.cell(truth, place), ScalarOrRow.cell(prediction, place)))
        .sum();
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
