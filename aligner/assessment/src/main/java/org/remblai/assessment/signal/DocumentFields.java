package org.remblai.assessment.signal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.grounding.Located;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Pointers;
import org.remblai.common.signal.FieldSignals;

/** Sorts the values of one document by their field, in one walk. */
final class DocumentFields {
  /** A document whose keys are data has no end of fields; the first ones speak for it. */
  private static final int MOST_FIELDS = 200;

  /** One path of the document, with the indexes of its lists left out. */
  private static final class Node {
    final FieldPath path;
    final Map<String, Node> children = new HashMap<>();

    /** The list of objects that it is nearest within; null outside all lists. */
    final @Nullable Node list;

    @Nullable FieldValues values;
    int items;
    int objects;

    Node(FieldPath path, @Nullable Node list) {
      this.path = path;
      this.list = list;
    }
  }

  private final Map<String, Double> confidence;
  private final Map<String, Located> grounding;
  private final List<Node> nodes = new ArrayList<>(List.of(new Node(FieldPath.ROOT, null)));
  private final LetterPairs pairs = new LetterPairs();
  private int values;
  private int listed;
  private int repeated;

  DocumentFields(JsonNode data, Map<String, Double> confidence, Map<String, Located> grounding) {
    this.confidence = confidence;
    this.grounding = grounding;
    visit(data, nodes.get(0), confidence.isEmpty() && grounding.isEmpty() ? null : "");
  }

  int values() {
    return values;
  }

  Map<String, FieldSignals> fields() {
    Map<String, FieldSignals> fields = new TreeMap<>();
    for (Node node : nodes) {
      if (node.values != null) {
        fields.put(node.path.toString(), node.values.signals(records(node)));
      }
    }
    return fields;
  }

  Map<String, Integer> lists() {
    Map<String, Integer> lists = new TreeMap<>();
    for (Node node : nodes) {
      if (node.items > 0) {
        lists.put(node.path.toString(), node.items);
      }
    }
    return lists;
  }

  @Nullable Double repeated() {
    return Mean.ratio(repeated, listed);
  }

  @Nullable Double letterVariety() {
    return pairs.variety();
  }

  @Nullable Double garbled() {
    int words = 0;
    int garbled = 0;
    for (Node node : nodes) {
      if (node.values != null) {
        words += node.values.words;
        garbled += node.values.garbledWords;
      }
    }
    return Mean.ratio(garbled, words);
  }

  /** The pointer is null when nothing would be looked up by it. */
  private void visit(JsonNode json, Node node, @Nullable String pointer) {
    if (json.isArray()) {
      visitList(json, node, pointer);
    } else if (json.isObject()) {
      for (Map.Entry<String, JsonNode> member : json.properties()) {
        Node child = child(node, member.getKey());
        if (child != null) {
          visit(
              member.getValue(),
              child,
              pointer == null ? null : Pointers.child(pointer, member.getKey()));
        }
      }
    } else if (json.isNumber() || json.isBoolean() || !json.asText("").isBlank()) {
      values++;
      if (node.values == null) {
        node.values = new FieldValues(pairs);
      }
      Located place = pointer == null ? null : grounding.get(pointer);
      node.values.add(
          json,
          records(node),
          pointer == null ? null : SignalReader.probability(confidence.get(pointer)),
          place == null ? null : !place.flagged());
    }
  }

  private void visitList(JsonNode list, Node node, @Nullable String pointer) {
    // A short list within a record repeats itself innocently, and hashing it again costs time.
    Set<JsonNode> seen = node.list == null ? new HashSet<>() : null;
    for (int i = 0; i < list.size(); i++) {
      JsonNode item = list.get(i);
      node.items++;
      if (item.isObject()) {
        node.objects++;
        if (seen != null) {
          listed++;
          repeated += seen.add(item) ? 0 : 1;
        }
      }
      visit(item, node, pointer == null ? null : pointer + "/" + i);
    }
  }

  private @Nullable Node child(Node parent, String key) {
    Node child = parent.children.get(key);
    if (child == null && nodes.size() < MOST_FIELDS) {
      child = new Node(parent.path.child(key), parent.objects > 0 ? parent : parent.list);
      parent.children.put(key, child);
      nodes.add(child);
    }
    return child;
  }

  /** How many records could have held this field, so far. */
  private static int records(Node field) {
    return field.list == null ? 1 : field.list.objects;
  }
}
