package org.remblai.assessment.grounding;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.field.PrintedValue;
import org.remblai.common.json.Json;
import org.remblai.common.page.Zone;
import org.remblai.common.passage.Place;
import org.remblai.common.passage.Spread;

/**
 * A value of a document, and where it is printed. In JSON, values are keyed by their pointers; the
 * first place stands in the value's own object, and any others under {@code more}.
 *
 * @param places none when it is ungrounded
 * @param approximate whether the page spells it otherwise, as when a model mends the OCR
 * @param printed what was read, where a term of a vocabulary stands in its place
 */
public record Located(
    String pointer,
    GroundingStatus status,
    List<Place> places,
    boolean approximate,
    @Nullable String printed) {
  static final String PRINTED = "printed";

  /** Notes among a document's places what was read where a term now stands. */
  public static void keepPrinted(ObjectNode places, String pointer, String printed) {
    ObjectNode place = places.withObjectProperty(pointer);
    place
        .put("status", place.path("status").asText(GroundingStatus.UNGROUNDED.toString()))
        .put(PRINTED, printed);
  }

  /** Whether it is not in its own entry, nor anywhere that the task allows. */
  public boolean flagged() {
    return !status.sound();
  }

  public static Map<String, Located> byPointer(List<Located> values) {
    Map<String, Located> byPointer = new LinkedHashMap<>();
    values.forEach(value -> byPointer.put(value.pointer(), value));
    return byPointer;
  }

  /** The places of the values that an extraction copied from the page. It searches for none. */
  public static ObjectNode copied(Map<String, PrintedValue> values, Spread spread) {
    ObjectNode json = Json.object();
    values.forEach(
        (pointer, value) -> {
          if (!value.ranges().isEmpty()) {
            GroundingStatus status =
                value.inherited() ? GroundingStatus.INHERITED : GroundingStatus.GROUNDED;
            json.set(
                pointer,
                new FoundValue(status, value.ranges(), false)
                    .locate(pointer, spread, null)
                    .toJson());
          }
        });
    return json;
  }

  public static ObjectNode toJson(Map<String, Located> values) {
    ObjectNode json = Json.object();
    values.forEach((pointer, value) -> json.set(pointer, value.toJson()));
    return json;
  }

  /** Reads what {@link #toJson(Map)} wrote. */
  public static Map<String, Located> fromJson(JsonNode json) {
    Map<String, Located> values = new LinkedHashMap<>();
    json.forEachEntry(
        (pointer, value) ->
            values.put(
                pointer,
                new Located(
                    pointer,
                    GroundingStatus.valueOf(value.path("status").asText().toUpperCase(Locale.ROOT)),
                    Stream.concat(Stream.of(value), value.path("more").valueStream())
                        .filter(place -> place.has("start"))
                        .map(Located::read)
                        .toList(),
                    value.path("approximate").asBoolean(),
                    value.path(PRINTED).textValue())));
    return values;
  }

  @JsonValue
  JsonNode toJson() {
    ObjectNode json = Json.object().put("status", status.toString());
    for (int i = 0; i < places.size(); i++) {
      write(places.get(i), i == 0 ? json : json.withArrayProperty("more").addObject());
    }
    if (printed != null) {
      json.put(PRINTED, printed);
    }
    return approximate ? json.put("approximate", true) : json;
  }

  private static void write(Place place, ObjectNode json) {
    if (place.page() != null) {
      json.put("page", place.page());
    }
    json.put("start", place.start()).put("end", place.end());
    if (!place.boxes().isEmpty()) {
      json.set("boxes", Json.tree(place.boxes()));
    }
  }

  private static Place read(JsonNode json) {
    return new Place(
        json.path("page").textValue(),
        json.path("start").asInt(),
        json.path("end").asInt(),
        json.path("boxes")
            .valueStream()
            .map(box -> Json.MAPPER.convertValue(box, Zone.class))
            .toList());
  }
}
