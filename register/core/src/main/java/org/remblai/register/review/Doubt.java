package org.remblai.register.review;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;

/** A predicted value, by its JSON Pointer, that is not sure enough to be accepted unseen. */
public record Doubt(String pointer, double confidence) {

  /**
   * The doubts of an outcome, the lowest confidence first: what is under its threshold, or short of
   * certain when no threshold was chosen.
   */
  public static List<Doubt> of(JsonNode details) {
    double accept = details.path("accept").asDouble(1);
    return details.path("confidence").properties().stream()
        .filter(value -> value.getValue().isNumber() && value.getValue().asDouble() < accept)
        .map(value -> new Doubt(value.getKey(), value.getValue().asDouble()))
        .sorted(Comparator.comparingDouble(Doubt::confidence))
        .toList();
  }
}
