package org.remblai.extractor.terms;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.remblai.assessment.grounding.Located;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Pointers;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.task.Task;

/** The fields of a task that have a {@code vocabulary}. Any thread may use it. */
public final class Vocabularies {
  /** By the field's path from the top of the document. */
  private final Map<FieldPath, AuthorisedTerms> byField = new LinkedHashMap<>();

  public Vocabularies(Task task, ResultSchema schema) {
    for (String section : List.of("fields", "page-fields")) {
      boolean inRecords = section.equals("fields");
      FieldPath base =
          inRecords ? Objects.requireNonNullElse(schema.records(), FieldPath.ROOT) : FieldPath.ROOT;
      task.extract()
          .get(section)
          .members()
          .forEach(
              (name, rules) -> {
                if (rules.get("vocabulary").present()) {
                  byField.put(
                      base.resolve(FieldPath.parse(name)), new AuthorisedTerms(task, rules));
                }
              });
    }
  }

  /**
   * Puts terms in place of the values that stand for them, and reports the other values.
   *
   * @param places those of the data, where what was printed is kept
   */
  public void apply(JsonNode data, ObjectNode places, Consumer<String> report) {
    byField.forEach(
        (field, vocabulary) -> {
          List<String> pointers = new ArrayList<>();
          collect(data, "", field.keys(), pointers);
          List<JsonNode> values = pointers.stream().map(data::at).toList();
          List<AuthorisedTerms.Lookup> lookups = vocabulary.lookUp(values);
          for (int i = 0; i < values.size(); i++) {
            JsonNode term = lookups.get(i).term();
            if (term == null) {
              report.accept(pointers.get(i) + ": " + values.get(i) + " " + lookups.get(i).reason());
            } else if (!term.equals(values.get(i))) {
              Pointers.replace(data, pointers.get(i), term);
              Located.keepPrinted(places, pointers.get(i), values.get(i).asText());
            }
          }
        });
  }

  private static void collect(
      JsonNode json, String pointer, List<String> keys, List<String> pointers) {
    if (json.isArray()) {
      for (int i = 0; i < json.size(); i++) {
        collect(json.get(i), pointer + "/" + i, keys, pointers);
      }
    } else if (!keys.isEmpty()) {
      collect(
          json.path(keys.get(0)),
          Pointers.child(pointer, keys.get(0)),
          keys.subList(1, keys.size()),
          pointers);
    } else if (json.isTextual() && !json.asText().isBlank()) {
      pointers.add(pointer);
    }
  }
}
