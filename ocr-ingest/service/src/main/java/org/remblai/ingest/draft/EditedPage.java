package org.remblai.ingest.draft;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.grounding.Grounder;
import org.remblai.common.digest.Sha256;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.schema.TypedValues;
import org.remblai.common.schema.Validator;
import org.remblai.common.task.Task;
import org.remblai.common.value.Letters;

/**
 * A page that is being corrected, with what its records are checked against.
 *
 * @param next its neighbour, on which its last record may end
 */
record EditedPage(String collection, Task task, Page page, @Nullable Page next) {
  /** The data with what was typed read by the schema, such as "1,234.50" for a number. */
  JsonNode read(JsonNode typed) {
    return TypedValues.read(typed, ResultSchema.of(task).shape());
  }

  /**
   * A value of the wrong kind is objected to in plain words; any other fault in the validator's.
   */
  List<Validator.Violation> violations(JsonNode data) {
    ResultSchema schema = ResultSchema.of(task);
    return schema.validator().violations(data).stream()
        .map(
            fault ->
                schema
                    .shape()
                    .at(JsonPointer.compile(fault.pointer()))
                    .filter(shape -> !fault.absent() && !data.at(fault.pointer()).isObject())
                    .flatMap(shape -> TypedValues.objection(data.at(fault.pointer()), shape))
                    .map(plain -> new Validator.Violation(fault.pointer(), plain, false))
                    .orElse(fault))
        .distinct()
        .toList();
  }

  /**
   * Where the values are printed. One stays at its {@code known} place while the text there spells
   * it.
   */
  JsonNode places(JsonNode data, @Nullable JsonNode known) {
    ObjectNode holding = Json.object();
    if (known != null) {
      known.forEachEntry(
          (pointer, place) -> {
            if (pointer.startsWith("/")
                && letters(printedAt(place)).equals(letters(data.at(pointer).asText()))) {
              holding.set(pointer, place);
            }
          });
    }
    return Grounder.of(task).ground(page, next, data, holding).values();
  }

  /** Names the text that the places are offsets into. */
  String textDigest() {
    return Sha256.of(page.text().getBytes(UTF_8));
  }

  private String printedAt(JsonNode place) {
    StringBuilder printed = new StringBuilder();
    Stream.concat(Stream.of(place), place.path("more").valueStream())
        .forEach(
            part -> {
              String text = part.has("page") && next != null ? next.text() : page.text();
              int start = part.path("start").asInt();
              int end = part.path("end").asInt();
              if (0 <= start && start < end && end <= text.codePointCount(0, text.length())) {
                printed.append(
                    text, text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
              }
            });
    return printed.toString();
  }

  private static String letters(String text) {
    return Letters.fold(text).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
