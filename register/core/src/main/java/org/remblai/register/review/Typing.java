package org.remblai.register.review;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.voting.Consensus;
import org.remblai.assessment.report.PageReport;
import org.remblai.common.document.Nfc;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.json.Pointers;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.schema.Shape;
import org.remblai.common.schema.TypedValues;
import org.remblai.common.schema.Validator;

/**
 * A value as a person types it, and back. A correction must be of its field's kind: the one that
 * the task's schema gives or, without one, that of the field's values on the page.
 *
 * @param schema null when the task has none
 */
public record Typing(PageReport report, @Nullable ResultSchema schema) {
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
  JsonNode read(String typed, String pointer) {
    String text = Nfc.of(typed).strip();
    Shape shape = declared(pointer).orElseGet(() -> guess(examples(pointer)));
    JsonNode value = parse(text, shape);
    boolean quoted = text.startsWith("\"") && value.isTextual();
    return quoted
        ? checked(value, pointer)
        : checked(TypedValues.read(value, shape), pointer, shape, false);
  }

  /**
   * Refuses a correction, given as JSON, that is not of its field's kind. A guess never refuses a
   * text or a voter's reading.
   */
  JsonNode checked(JsonNode value, String pointer) {
    List<JsonNode> examples = examples(pointer);
    Shape shape = declared(pointer).orElseGet(() -> guess(examples));
    boolean plausible =
        examples.contains(value)
            || isText(shape)
            || (value.isTextual() && !(shape instanceof Shape.Group));
    return checked(value, pointer, shape, plausible);
  }

  private JsonNode checked(JsonNode value, String pointer, Shape shape, boolean plausible) {
    boolean guessed = declared(pointer).isEmpty();
    Optional<String> objection = TypedValues.objection(value, shape);
    if (objection.isEmpty() || (guessed ? plausible : isValid(value, pointer))) {
      return value;
    }
    throw new BadInputException(
        objection.get()
            + (guessed && !(shape instanceof Shape.Group)
                ? ", unlike this field's other values; if it is right, correct its whole record, or give the task a schema"
                : "; type what the field takes, or remove the value"));
  }

  /** A shape keeps only one of a schema's alternatives, so the schema has the last word. */
  private boolean isValid(JsonNode value, String pointer) {
    JsonNode corrected =
        PageDecisions.on(report.data())
            .with(pointer, new Decision(Verdict.CORRECT, value))
            .applyTo(report)
            .data();
    return Objects.requireNonNull(schema).validator().violations(corrected).stream()
        .noneMatch(fault -> Pointers.within(fault.pointer(), pointer) || isAround(fault, pointer));
  }

  /** Where a list or a record has alternatives, a fault inside it may be reported of the whole. */
  private static boolean isAround(Validator.Violation fault, String pointer) {
    return !fault.absent() && Pointers.within(pointer, fault.pointer());
  }

  private Optional<Shape> declared(String pointer) {
    return schema == null ? Optional.empty() : schema.shape().at(JsonPointer.compile(pointer));
  }

  private static JsonNode parse(String text, Shape shape) {
    if (isText(shape)) {
      return Json.tree(text);
    }
    if (shape instanceof Shape.ListOf list && !text.startsWith("[") && !text.startsWith("\"")) {
      boolean whole = list.item() instanceof Shape.Scalar item && item.kind() == Shape.Kind.INTEGER;
      JsonNode items =
          Json.tree(
              Arrays.stream(text.split(whole ? ";|, " : ";", -1))
                  .filter(part -> !part.isBlank())
                  .map(part -> TypedValues.read(parse(part.strip(), list.item()), list.item()))
                  .toList());
      Shape.Scalar instead = list.instead();
      boolean named = instead != null && instead.choices().contains(Json.tree(text));
      return named || (instead != null && TypedValues.objection(items, list).isPresent())
          ? Json.tree(text)
          : items;
    }
    try {
      JsonNode value =
          Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(text);
      return value.isMissingNode() ? Json.MAPPER.nullNode() : value;
    } catch (JsonProcessingException notJson) {
      return Json.tree(text);
    }
  }

  private static boolean isText(Shape shape) {
    return shape instanceof Shape.Scalar scalar && scalar.kind() == Shape.Kind.STRING;
  }

  /** The kind of the first example that is not empty. Numbers are whole if all of them are. */
  private static Shape guess(List<JsonNode> examples) {
    JsonNode first =
        examples.stream()
            .filter(value -> !write(value).isEmpty())
            .findFirst()
            .orElse(examples.isEmpty() ? Json.tree("") : examples.get(0));
    if (first.isObject()) {
      return new Shape.Group(Map.of(), Set.of());
    }
    if (first.isArray()) {
      return new Shape.ListOf(
          guess(
              examples.stream().filter(JsonNode::isArray).flatMap(JsonNode::valueStream).toList()),
          false,
          null);
    }
    Shape.Kind kind = first.isBoolean() ? Shape.Kind.BOOLEAN : Shape.Kind.STRING;
    if (first.isNumber()) {
      kind =
          examples.stream().anyMatch(JsonNode::isFloatingPointNumber)
              ? Shape.Kind.NUMBER
              : Shape.Kind.INTEGER;
    }
    return new Shape.Scalar(kind, List.of(), true, "", false);
  }

  /** The value itself, the same field of the other records, and what the voters gave. */
  private List<JsonNode> examples(String pointer) {
    List<JsonNode> examples = new ArrayList<>();
    examples.add(report.data().at(pointer));
    String field = field(pointer);
    Pointers.forEach(
        report.data(),
        (other, value) -> {
          if (field(other).equals(field)) {
            examples.add(value);
          }
        });
    Consensus vote = report.prediction().vote();
    if (vote != null) {
      vote.alternatives()
          .getOrDefault(pointer, List.of())
          .forEach(other -> examples.add(other.value()));
    }
    return examples;
  }

  private static String field(String pointer) {
    return pointer.replaceAll("/\\d+(?=/|$)", "/");
  }
}
