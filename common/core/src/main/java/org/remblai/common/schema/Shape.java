package org.remblai.common.schema;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;

/** What a schema says that a value is made of. Of several alternatives it keeps the richest. */
public sealed interface Shape {
  enum Kind {
    STRING,
    INTEGER,
    NUMBER,
    BOOLEAN
  }

  /**
   * A value with no parts.
   *
   * @param choices the only values that it may take; none when it may take any
   * @param date whether it is an ISO day, as {@code format: date} asks
   */
  record Scalar(
      Kind kind, List<JsonNode> choices, boolean nullable, String description, boolean date)
      implements Shape {}

  /**
   * A list.
   *
   * @param instead the text that may stand in its place, such as a cross-reference
   */
  record ListOf(Shape item, boolean distinct, @Nullable Scalar instead) implements Shape {}

  record Group(Map<String, Shape> members, Set<String> required) implements Shape {}

  /** The shape of the value at a JSON Pointer; empty where the schema does not know that place. */
  default Optional<Shape> at(JsonPointer pointer) {
    if (pointer.matches()) {
      return Optional.of(this);
    }
    Shape inner =
        this instanceof Group group
            ? group.members().get(pointer.getMatchingProperty())
            : this instanceof ListOf list ? list.item() : null;
    return inner == null ? Optional.empty() : inner.at(pointer.tail());
  }

  /** The shape of a schema in the form that {@link Grammar#of} gives. */
  static Shape of(JsonNode schema) {
    List<JsonNode> alternatives = new ArrayList<>();
    flatten(schema, alternatives);
    for (JsonNode alternative : alternatives) {
      if (alternative.has("properties")) {
        Map<String, Shape> members = new LinkedHashMap<>();
        alternative
            .get("properties")
            .properties()
            .forEach(p -> members.put(p.getKey(), of(p.getValue())));
        return new Group(
            members,
            alternative
                .path("required")
                .valueStream()
                .map(JsonNode::asText)
                .collect(Collectors.toSet()));
      }
      if (alternative.path("type").asText().equals("array")) {
        List<JsonNode> texts = new ArrayList<>(alternatives);
        texts.removeIf(
            other -> !other.has("enum") && !other.path("type").asText().equals("string"));
        return new ListOf(
            of(alternative.path("items")),
            alternative.path("uniqueItems").asBoolean(),
            texts.isEmpty() ? null : scalar(schema, texts));
      }
    }
    return scalar(schema, alternatives);
  }

  private static Scalar scalar(JsonNode schema, List<JsonNode> alternatives) {
    boolean nullable = alternatives.removeIf(a -> a.path("type").asText().equals("null"));
    List<JsonNode> choices = new ArrayList<>();
    alternatives.forEach(alternative -> alternative.path("enum").forEach(choices::add));
    nullable |= choices.removeIf(JsonNode::isNull);
    Optional<JsonNode> open = alternatives.stream().filter(a -> !a.has("enum")).findFirst();
    Kind kind =
        switch (open.map(alternative -> alternative.path("type").asText()).orElse("")) {
          case "integer" -> Kind.INTEGER;
          case "number" -> Kind.NUMBER;
          case "boolean" -> Kind.BOOLEAN;
          default -> Kind.STRING;
        };
    if (open.isPresent()) {
      choices.clear();
    }
    if (kind == Kind.BOOLEAN) {
      choices.addAll(List.of(Json.tree(true), Json.tree(false)));
    }
    return new Scalar(
        kind,
        choices,
        nullable,
        schema.path("description").asText(),
        kind == Kind.STRING && open.filter(text -> text.has("format")).isPresent());
  }

  private static void flatten(JsonNode schema, List<JsonNode> into) {
    if (schema.has("anyOf")) {
      schema.get("anyOf").forEach(alternative -> flatten(alternative, into));
    } else {
      into.add(schema);
    }
  }
}
