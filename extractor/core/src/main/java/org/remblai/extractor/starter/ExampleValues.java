package org.remblai.extractor.starter;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.value.Day;

/** What some example values have in common, from which a JSON Schema is written. */
final class ExampleValues {
  private final Set<String> types = new LinkedHashSet<>();
  private final Map<String, ExampleValues> members = new LinkedHashMap<>();
  private @Nullable ExampleValues items;
  private int seen;
  private int objects;
  private int texts;
  private int days;

  void add(JsonNode value) {
    seen++;
    if (value.isTextual() && !value.asText().isBlank()) {
      Day day = days == texts ? Day.of(value.asText()) : null;
      texts++;
      days += day != null && day.in(Day.Order.YMD).toString().equals(value.asText()) ? 1 : 0;
    }
    types.add(
        value.isIntegralNumber() ? "integer" : value.getNodeType().name().toLowerCase(Locale.ROOT));
    objects += value.isObject() ? 1 : 0;
    value
        .properties()
        .forEach(
            member ->
                members
                    .computeIfAbsent(member.getKey(), key -> new ExampleValues())
                    .add(member.getValue()));
    if (value.isArray()) {
      items = items == null ? new ExampleValues() : items;
      value.forEach(items::add);
    }
  }

  /**
   * A key is required when every example has it. What is only ever null or empty is text, and what
   * is always an ISO day is a date.
   */
  ObjectNode schema() {
    Set<String> kinds = new LinkedHashSet<>(types);
    if (kinds.contains("number")) {
      kinds.remove("integer");
    }
    if (Set.of("null").containsAll(kinds)) {
      kinds.add("string");
    }
    ObjectNode schema = Json.object();
    schema.set("type", Json.tree(kinds.size() == 1 ? kinds.iterator().next() : kinds));
    if (days > 0 && days == texts) {
      schema.put("format", "date");
    }
    if (objects > 0) {
      ObjectNode properties = schema.putObject("properties");
      members.forEach((key, member) -> properties.set(key, member.schema()));
      members.keySet().stream()
          .filter(key -> requireNonNull(members.get(key)).seen == objects)
          .forEach(key -> schema.withArrayProperty("required").add(key));
    }
    return items == null ? schema : schema.set("items", items.schema());
  }
}
