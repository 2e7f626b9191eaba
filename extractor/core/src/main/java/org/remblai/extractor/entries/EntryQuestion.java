package org.remblai.extractor.entries;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.remblai.common.document.FieldPath;
import org.remblai.common.field.Field;
import org.remblai.common.field.PrintedValue;
import org.remblai.common.field.RecordFields;
import org.remblai.common.json.Json;
import org.remblai.common.schema.Shape;
import org.remblai.common.task.Settings;
import org.remblai.extractor.field.FieldValue;
import org.remblai.extractor.model.PromptText;

/** What is asked about an entry: some of its fields, each with the spans that it may take. */
final class EntryQuestion {
  private static final int MARKS = 12;
  private static final int WRITTEN_TOKENS = 256;
  private static final int WRITTEN_ITEMS = 32;

  private final RecordFields form;
  private final Map<Field, List<PrintedValue>> spans;

  /** A field with no spans is one that the model answers by itself. */
  EntryQuestion(RecordFields form, Map<Field, List<PrintedValue>> spans) {
    this.form = form;
    this.spans = spans;
  }

  /** Every field that a model may be asked about, with no spans. */
  static EntryQuestion general(RecordFields form) {
    Map<Field, List<PrintedValue>> fields = new LinkedHashMap<>();
    for (Field field : form.fields()) {
      if (field.source() == Field.Source.SPANS || field.source() == Field.Source.MODEL) {
        fields.put(field, List.of());
      }
    }
    return new EntryQuestion(form, fields);
  }

  /** The schema of the reply. */
  JsonNode schema() {
    return schema(form.shape(), FieldPath.ROOT, false);
  }

  /** A record, cut down to the reply that would give it. */
  JsonNode reply(JsonNode record) {
    return reply(form.shape(), FieldPath.ROOT, record);
  }

  /** A free reply may add keys and skip empty ones, so long as it has one that was asked for. */
  JsonNode lenient(JsonNode free) {
    JsonNode reply = reply(free);
    return reply.propertyStream().anyMatch(member -> free.has(member.getKey())) ? reply : free;
  }

  /** Enough tokens for any reply that does not repeat itself. */
  int bound() {
    int tokens = MARKS;
    for (Map.Entry<Field, List<PrintedValue>> asked : spans.entrySet()) {
      int key = PromptText.estimatedTokens(asked.getKey().path().toString()) + MARKS;
      IntStream sizes =
          asked.getValue().stream().mapToInt(value -> Json.bytes(value.printed()).length + key);
      tokens +=
          asked.getValue().isEmpty()
              ? WRITTEN_TOKENS
              : asked.getKey().repeated() ? sizes.sum() : sizes.max().orElse(0);
    }
    return tokens;
  }

  /** The values of a reply that are not empty, in its order, as if none were copied. */
  List<FieldValue> read(JsonNode reply) {
    List<FieldValue> values = new ArrayList<>();
    read(reply, FieldPath.ROOT, values);
    return values;
  }

  private void read(JsonNode json, FieldPath path, List<FieldValue> values) {
    if (json.isObject()) {
      json.properties()
          .forEach(member -> read(member.getValue(), path.child(member.getKey()), values));
    } else if (json.isArray()) {
      json.forEach(item -> read(item, path, values));
    } else if (!json.asText("").isBlank()) {
      form.find(path)
          .filter(spans::containsKey)
          .ifPresent(field -> values.add(new FieldValue(field, PrintedValue.uncopied(json, 0))));
    }
  }

  private JsonNode schema(Shape shape, FieldPath path, boolean isItem) {
    ObjectNode schema = Json.object();
    if (shape instanceof Shape.Group group) {
      ObjectNode properties = schema.put("type", "object").putObject("properties");
      asked(group, path)
          .forEach(
              (key, member) -> {
                properties.set(key, schema(member, path.child(key), false));
                schema.withArrayProperty("required").add(key);
              });
    } else if (shape instanceof Shape.ListOf list) {
      schema.put("type", "array").set("items", schema(list.item(), path, true));
      int most = below(path).mapToInt(field -> spans(field).size()).max().orElse(0);
      if (most > 0 && most <= WRITTEN_ITEMS) {
        schema.put("maxItems", most);
      }
    } else {
      scalar(form.field(path), isItem, schema);
    }
    return schema;
  }

  private void scalar(Field field, boolean isItem, ObjectNode schema) {
    Shape.Scalar type = field.type();
    Set<JsonNode> options = new LinkedHashSet<>();
    spans(field).forEach(value -> options.add(value.printed()));
    if (options.isEmpty()) {
      options.addAll(type.choices());
    }
    boolean mayBeEmpty = !isItem && !field.required();
    if (!options.isEmpty()) {
      if (mayBeEmpty) {
        options.add(empty(field));
      }
      schema.putArray("enum").addAll(options);
    } else if (mayBeEmpty && type.kind() != Shape.Kind.STRING) {
      ArrayNode either = schema.putArray("anyOf");
      either.addObject().put("type", Settings.spelling(type.kind()));
      either.addObject().put("type", "null");
    } else {
      schema.put("type", Settings.spelling(type.kind()));
    }
    if (!type.description().isEmpty()) {
      schema.put("description", type.description());
    }
  }

  private JsonNode reply(Shape shape, FieldPath path, JsonNode json) {
    boolean absent = json.isMissingNode() || json.isNull();
    if (shape instanceof Shape.Group group && (absent || json.isObject())) {
      ObjectNode object = Json.object();
      asked(group, path)
          .forEach(
              (key, member) -> object.set(key, reply(member, path.child(key), json.path(key))));
      return object;
    }
    if (shape instanceof Shape.ListOf list && (absent || json.isArray())) {
      return Json.MAPPER
          .createArrayNode()
          .addAll(json.valueStream().map(item -> reply(list.item(), path, item)).toList());
    }
    return absent ? empty(form.field(path)) : json;
  }

  private Map<String, Shape> asked(Shape.Group group, FieldPath path) {
    Map<String, Shape> members = new LinkedHashMap<>(group.members());
    members.keySet().removeIf(key -> below(path.child(key)).findAny().isEmpty());
    return members;
  }

  private Stream<Field> below(FieldPath path) {
    return spans.keySet().stream().filter(field -> field.path().startsWith(path));
  }

  private List<PrintedValue> spans(Field field) {
    return spans.getOrDefault(field, List.of());
  }

  private static JsonNode empty(Field field) {
    return field.type().kind() == Shape.Kind.STRING ? Json.tree("") : Json.MAPPER.nullNode();
  }
}
