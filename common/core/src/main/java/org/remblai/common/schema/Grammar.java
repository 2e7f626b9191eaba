package org.remblai.common.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;

/**
 * Reduces a schema to the part that every server turns into a grammar: references are inlined,
 * alternatives become {@code anyOf}, and what servers skip or reject is left to validation.
 */
public final class Grammar {
  private static final int DEPTH = 30;
  private static final int MOST_NODES = 20_000;
  private static final List<String> KEPT = List.of("description", "required", "uniqueItems");

  private final Settings source;
  private int nodes;

  private Grammar(Settings source) {
    this.source = source;
  }

  /** The reduced schema, with its descriptions, as a prompt shows it. */
  static JsonNode of(Settings schema) {
    return new Grammar(schema).reduce(schema.json(), 0);
  }

  /** A reduced schema as a server takes it: no object may grow keys, and none may be skipped. */
  public static JsonNode strict(JsonNode schema) {
    ObjectNode strict = Json.object();
    for (String key : List.of("type", "enum", "maxItems")) {
      if (schema.has(key)) {
        strict.set(key, schema.get(key));
      }
    }
    if (schema.has("items")) {
      strict.set("items", strict(schema.get("items")));
    }
    schema.path("anyOf").forEach(option -> strict.withArrayProperty("anyOf").add(strict(option)));
    if (schema.has("properties")) {
      ObjectNode properties = strict.putObject("properties");
      schema
          .get("properties")
          .properties()
          .forEach(p -> properties.set(p.getKey(), strict(p.getValue())));
      strict.put("additionalProperties", false);
      if (schema.has("required")) {
        strict.set("required", schema.get("required"));
      }
    }
    return strict.isEmpty() ? strict.put("type", "string") : strict;
  }

  private ObjectNode reduce(JsonNode schema, int depth) {
    if (depth > DEPTH || ++nodes > MOST_NODES) {
      throw source.complaint("is recursive or too large; write out the levels that the pages have");
    }
    ObjectNode reduced = Json.object();
    if (schema.has("$ref")) {
      merge(reduced, reduce(target(schema.get("$ref").asText()), depth + 1));
    }
    schema.path("allOf").forEach(part -> merge(reduced, reduce(part, depth + 1)));
    if (schema.path("type").isArray()) {
      for (JsonNode type : schema.get("type")) {
        reduced
            .withArrayProperty("anyOf")
            .add(reduce(((ObjectNode) schema.deepCopy()).set("type", type), depth + 1));
      }
      return reduced.setAll(((ObjectNode) schema.deepCopy()).retain("description"));
    }
    merge(reduced, own(schema, depth));
    if (!reduced.has("properties") && !reduced.has("items")) {
      for (JsonNode option : schema.has("anyOf") ? schema.get("anyOf") : schema.path("oneOf")) {
        ObjectNode alternative = reduced.deepCopy().retain("type", "format");
        merge(alternative, reduce(option, depth + 1));
        reduced.withArrayProperty("anyOf").add(alternative);
      }
    }
    return reduced.has("anyOf") ? reduced.without("type") : reduced;
  }

  private ObjectNode own(JsonNode schema, int depth) {
    ObjectNode own = Json.object();
    String type =
        schema
            .path("type")
            .asText(schema.has("properties") ? "object" : schema.has("items") ? "array" : "");
    if (!type.isEmpty()) {
      own.put("type", type);
    }
    KEPT.stream().filter(schema::has).forEach(key -> own.set(key, schema.get(key)));
    if (schema.path("format").asText().equals("date")) {
      own.put("format", "date");
    }
    if (type.equals("object") && schema.has("properties")) {
      ObjectNode properties = own.putObject("properties");
      schema
          .get("properties")
          .properties()
          .forEach(p -> properties.set(p.getKey(), reduce(p.getValue(), depth + 1)));
    } else if (type.equals("array")) {
      own.set("items", reduce(schema.path("items"), depth + 1));
    } else if (schema.has("const")) {
      own.putArray("enum").add(schema.get("const"));
    } else if (schema.has("enum") && !type.equals("null")) {
      own.set("enum", schema.get("enum"));
    }
    return own;
  }

  private JsonNode target(String reference) {
    JsonNode target =
        reference.matches("#(/.*)?")
            ? source.json().at(URLDecoder.decode(reference.substring(1).replace("+", "%2B"), UTF_8))
            : null;
    if (target == null || target.isMissingNode()) {
      throw source.complaint("refers to " + reference + ", which is not in it; write #/$defs/NAME");
    }
    return target;
  }

  private static void merge(ObjectNode into, ObjectNode part) {
    for (Map.Entry<String, JsonNode> member : part.properties()) {
      JsonNode held = into.path(member.getKey());
      if (member.getKey().equals("properties") && held instanceof ObjectNode properties) {
        properties.setAll((ObjectNode) member.getValue());
      } else if (member.getKey().equals("required") && held instanceof ArrayNode required) {
        into.set("required", required.deepCopy().addAll((ArrayNode) member.getValue()));
      } else {
        into.set(member.getKey(), member.getValue());
      }
    }
  }
}
