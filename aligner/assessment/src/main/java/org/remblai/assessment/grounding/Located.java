package org.remblai.assessment.grounding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.remblai.common.json.Json;
import org.remblai.common.passage.Place;

/**
 * A value of a document, and where it is printed.
 *
 * @param places none when it is ungrounded
 * @param approximate whether the page spells it otherwise, as when a model mends the OCR
 */
public record Located(
    String pointer, GroundingStatus status, List<Place> places, boolean approximate) {
  /** The first place stands in the object itself, and any others under {@code more}. */
  JsonNode toJson() {
    ObjectNode json = Json.object().put("status", status.toString());
    for (int i = 0; i < places.size(); i++) {
      write(places.get(i), i == 0 ? json : json.withArrayProperty("more").addObject());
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
}
