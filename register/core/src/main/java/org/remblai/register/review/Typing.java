package org.remblai.register.review;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.remblai.common.document.Nfc;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.json.Pointers;

/** A value as a person types it, and back. What is typed takes the type of what it replaces. */
public final class Typing {
  private Typing() {}

  /** What to type for this value to stay as it is. */
  public static String write(JsonNode value) {
    if (value.isNull() || value.isMissingNode()) {
      return "";
    }
    if (value.isArray()
        && value
            .valueStream()
            .allMatch(item -> item.isValueNode() && !item.asText().contains(";"))) {
      return value.valueStream().map(JsonNode::asText).collect(Collectors.joining("; "));
    }
    return value.isContainerNode() ? value.toString() : value.asText();
  }

  /** Reads a correction of the value at a pointer. JSON is taken too, except in place of text. */
  public static JsonNode read(String typed, JsonNode prediction, String pointer) {
    return read(Nfc.of(typed).strip(), example(prediction, pointer));
  }

  private static JsonNode read(String text, JsonNode like) {
    if (like.isTextual() || like.isMissingNode()) {
      return Json.tree(text);
    }
    if (like.isArray() && !text.startsWith("[") && !text.startsWith("\"")) {
      JsonNode item = like.path(0);
      ArrayNode items = Json.MAPPER.createArrayNode();
      Arrays.stream(text.split(item.isIntegralNumber() ? ";|, " : ";", -1))
          .filter(part -> !part.isBlank())
          .forEach(part -> items.add(read(part.strip(), item)));
      return items;
    }
    try {
      JsonNode value =
          Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(text);
      return value.isMissingNode() ? Json.MAPPER.nullNode() : value;
    } catch (JsonProcessingException e) {
      String wanted =
          like.isNumber() ? "a number such as 1234.5" : like.isBoolean() ? "true or false" : "JSON";
      throw new BadInputException(
          "\"%s\" is not %s; to keep it as text, put it in double quotes".formatted(text, wanted),
          e);
    }
  }

  /** The value itself, or when it is empty the same field of another record. */
  private static JsonNode example(JsonNode prediction, String pointer) {
    JsonNode own = prediction.at(pointer);
    String field = field(pointer);
    return Stream.concat(
            Stream.of(own),
            Pointers.walk(prediction).entrySet().stream()
                .filter(other -> field(other.getKey()).equals(field))
                .map(Map.Entry::getValue))
        .filter(value -> !write(value).isEmpty())
        .findFirst()
        .orElse(own.isNull() ? own.path("none") : own);
  }

  private static String field(String pointer) {
    return pointer.replaceAll("/\\d+(?=/|$)", "/");
  }
}
