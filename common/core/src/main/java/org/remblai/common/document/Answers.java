package org.remblai.common.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;

/** A truth that allows several answers, written {@code {"$any": ["Paris", "Paris (Seine)"]}}. */
public final class Answers {
  public static final String KEY = "$any";

  private Answers() {}

  /** The answers that a node allows; null if it is a plain value. */
  public static @Nullable JsonNode of(JsonNode node) {
    JsonNode answers = node.size() == 1 ? node.get(KEY) : null;
    if (answers != null && (!answers.isArray() || answers.isEmpty())) {
      throw new BadInputException(
          "\"" + KEY + "\" has no list of answers; write it as {\"" + KEY + "\": [\"a\", \"b\"]}");
    }
    return answers;
  }

  public static boolean occurIn(JsonNode document) {
    return document.findValue(KEY) != null;
  }

  /** The document with the first answer wherever it allows several. */
  public static JsonNode first(JsonNode document) {
    return occurIn(document) ? chosen(document, unused -> 0) : document;
  }

  /** A copy with one answer in place of each list of them; {@code choice} gives its place there. */
  public static JsonNode chosen(JsonNode node, ToIntFunction<JsonNode> choice) {
    JsonNode answers = of(node);
    if (answers != null) {
      return chosen(answers.get(choice.applyAsInt(answers)), choice);
    }
    if (node.isArray()) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(node.valueStream().map(item -> chosen(item, choice)).toList());
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode copy = Json.object();
    node.forEachEntry((key, member) -> copy.set(key, chosen(member, choice)));
    return copy;
  }
}
