package org.remblai.common.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.remblai.common.json.Json;

/**
 * The keys that lead to a field. It is written {@code addresses.street}, with {@code \.} for a dot.
 */
public record FieldPath(List<String> keys) {
  /** The value itself, written as a lone dot. */
  public static final FieldPath ROOT = new FieldPath(List.of());

  public FieldPath {
    keys = List.copyOf(keys);
  }

  public static FieldPath parse(String written) {
    if (written.equals(".")) {
      return ROOT;
    }
    List<String> keys = new ArrayList<>();
    StringBuilder key = new StringBuilder();
    boolean escaped = false;
    String composed = Nfc.of(written);
    for (int i = 0; i < composed.length(); i++) {
      char c = composed.charAt(i);
      if (c == '.' && !escaped) {
        keys.add(key.toString());
        key.setLength(0);
      } else if (c != '\\' || escaped) {
        key.append(c);
      }
      escaped = c == '\\' && !escaped;
    }
    keys.add(key.toString());
    return new FieldPath(keys);
  }

  public int size() {
    return keys.size();
  }

  public FieldPath child(String key) {
    return keys.isEmpty() ? new FieldPath(List.of(key)) : resolve(new FieldPath(List.of(key)));
  }

  public FieldPath resolve(FieldPath below) {
    List<String> joined = new ArrayList<>(keys);
    joined.addAll(below.keys);
    return new FieldPath(joined);
  }

  /** The first {@code count} keys. */
  public FieldPath head(int count) {
    return new FieldPath(keys.subList(0, count));
  }

  /** The rest of this path, after an ancestor. */
  public FieldPath after(FieldPath ancestor) {
    return new FieldPath(keys.subList(ancestor.size(), size()));
  }

  public boolean startsWith(FieldPath other) {
    return size() >= other.size() && keys.subList(0, other.size()).equals(other.keys);
  }

  /** The value at this path, or a missing node. Through a list it leads to a list of the values. */
  public JsonNode in(JsonNode root) {
    return follow(root, 0);
  }

  private JsonNode follow(JsonNode start, int from) {
    JsonNode node = start;
    for (int step = from; step < keys.size(); step++) {
      if (node.isArray()) {
        return gather(node, step);
      }
      node = node.path(keys.get(step));
    }
    return node;
  }

  private JsonNode gather(JsonNode list, int from) {
    ArrayNode found = Json.MAPPER.createArrayNode();
    for (JsonNode item : list) {
      JsonNode value = follow(item, from);
      if (value instanceof ArrayNode values) {
        found.addAll(values);
      } else if (!value.isMissingNode()) {
        found.add(value);
      }
    }
    return found;
  }

  @Override
  public String toString() {
    return keys.isEmpty()
        ? "."
        : keys.stream()
            .map(key -> key.replace("\\", "\\\\").replace(".", "\\."))
            .collect(Collectors.joining("."));
  }
}
