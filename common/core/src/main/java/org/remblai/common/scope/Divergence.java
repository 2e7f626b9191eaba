package org.remblai.common.scope;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.remblai.common.json.Json;

/**
 * One thing in which two scopes differ.
 *
 * @param key its place in the scope, such as {@code instrument.threshold}
 */
public record Divergence(Part part, String key, JsonNode from, JsonNode to) {
  private static final int LONGEST_SHOWN = 60;
  private static final Set<String> CORPUS_ITSELF =
      Set.of("corpus.collection", "corpus.digest", "corpus.pages.learnt");

  private static final Comparator<JsonNode> BY_VALUE =
      (a, b) ->
          a.isNumber() && b.isNumber()
              ? a.decimalValue().compareTo(b.decimalValue())
              : a.equals(b) ? 0 : 1;

  public static List<Divergence> between(Scope from, Scope to) {
    JsonNode a = Json.tree(from);
    JsonNode b = Json.tree(to);
    List<Divergence> found = new ArrayList<>();
    for (Part part : Part.values()) {
      String key = part.toString();
      compare(part, key, a.path(key), b.path(key), found);
      if (part == Part.INSTRUMENT) {
        compare(part, "grounding", a.path("grounding"), b.path("grounding"), found);
      }
    }
    return found;
  }

  /** The parts that differ. A corpus of the same pages is the same, whatever became of them. */
  public static Set<Part> parts(List<Divergence> differences) {
    return differences.stream()
        .filter(one -> one.part != Part.CORPUS || CORPUS_ITSELF.contains(one.key))
        .map(Divergence::part)
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(Part.class)));
  }

  /** What differs, in a word or two for each part; for the same parts, the keys that differ. */
  public static List<String> names(List<Divergence> differences) {
    Set<Part> parts = parts(differences);
    return parts.isEmpty()
        ? differences.stream().map(Divergence::key).toList()
        : parts.stream().map(Part::toString).toList();
  }

  /** On one line, with digests cut short. */
  public String words() {
    return key + " (" + words(from) + " → " + words(to) + ")";
  }

  /** One side on one line, with digests cut short. */
  public static String words(JsonNode side) {
    String text = side.isNull() ? "none" : side.isValueNode() ? side.asText() : side.toString();
    return StringUtils.abbreviate(
        text.replaceAll("([0-9a-f]{12})[0-9a-f]{52}", "#$1"), "…", LONGEST_SHOWN);
  }

  private static void compare(
      Part part, String key, JsonNode from, JsonNode to, List<Divergence> found) {
    if (from.isObject() && to.isObject()) {
      Stream.concat(from.propertyStream(), to.propertyStream())
          .map(Map.Entry::getKey)
          .distinct()
          .forEach(name -> compare(part, key + "." + name, from.path(name), to.path(name), found));
    } else if (from.path(0).isObject() && to.isArray() && from.size() == to.size()) {
      for (int i = 0; i < from.size(); i++) {
        compare(part, key + "." + i, from.path(i), to.path(i), found);
      }
    } else if (!present(from).equals(BY_VALUE, present(to))) {
      found.add(new Divergence(part, key, present(from), present(to)));
    }
  }

  private static JsonNode present(JsonNode node) {
    return node.isMissingNode() ? NullNode.getInstance() : node;
  }
}
