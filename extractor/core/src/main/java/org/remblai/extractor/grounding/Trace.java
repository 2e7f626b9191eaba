package org.remblai.extractor.grounding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;
import org.remblai.extractor.text.Place;
import org.remblai.extractor.text.Range;
import org.remblai.extractor.text.Spread;

/**
 * Where a value is printed, if anywhere.
 *
 * @param approximate whether the page spells it otherwise, as when a model mends the OCR
 */
record Trace(Status status, List<Range> ranges, boolean approximate) {
  enum Status {
    /** In its own entry. */
    GROUNDED,
    /** In a heading, on the page or in an entry above, as the task allows. */
    INHERITED,
    /** On the page, but not in its own entry. */
    MISATTRIBUTED,
    /** Not on the page. */
    UNGROUNDED
  }

  static final Trace UNGROUNDED = new Trace(Status.UNGROUNDED, List.of(), false);

  boolean sound() {
    return status == Status.GROUNDED || status == Status.INHERITED;
  }

  Trace as(Status other) {
    return new Trace(other, ranges, approximate);
  }

  /** The first place stands in the object itself, and any others under {@code more}. */
  JsonNode toJson(Spread spread) {
    ObjectNode json = Json.object().put("status", Settings.spelling(status));
    List<Place> places = ranges.stream().flatMap(range -> spread.places(range).stream()).toList();
    for (int i = 0; i < places.size(); i++) {
      write(places.get(i), i == 0 ? json : json.withArrayProperty("more").addObject());
    }
    return approximate ? json.put("approximate", true) : json;
  }

  /** Reads what {@link #toJson} wrote, where it gives a sound value a place on these pages. */
  static Optional<Trace> fromJson(JsonNode json, Spread spread) {
    List<Range> ranges =
        Stream.concat(Stream.of(json), json.path("more").valueStream())
            .map(
                place ->
                    spread.range(
                        place.has("page"), place.path("start").asInt(), place.path("end").asInt()))
            .filter(range -> range.length() > 0)
            .toList();
    return Stream.of(Status.GROUNDED, Status.INHERITED)
        .filter(
            status ->
                !ranges.isEmpty() && Settings.spelling(status).equals(json.path("status").asText()))
        .map(status -> new Trace(status, ranges, json.path("approximate").asBoolean()))
        .findFirst();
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
}
