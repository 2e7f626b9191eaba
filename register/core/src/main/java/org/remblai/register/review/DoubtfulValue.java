package org.remblai.register.review;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;

/** A predicted value, by its JSON Pointer, that is not sure enough to be accepted unseen. */
public record DoubtfulValue(String pointer, double confidence) {

  /** Whether a page has confidences, and so can be reviewed. */
  public static boolean isRated(JsonNode details) {
    return !details.path("confidence").isEmpty() && details.hasNonNull("prediction");
  }

  /** The doubts of an outcome, the lowest confidence first: what is under its threshold. */
  public static List<DoubtfulValue> of(JsonNode details) {
    double accept = threshold(details);
    return details.path("confidence").properties().stream()
        .filter(value -> value.getValue().isNumber() && value.getValue().asDouble() < accept)
        .map(value -> new DoubtfulValue(value.getKey(), value.getValue().asDouble()))
        .sorted(Comparator.comparingDouble(DoubtfulValue::confidence))
        .toList();
  }

  /** Certainty where no threshold was chosen. A null says that no confidence proved high enough. */
  public static double threshold(JsonNode details) {
    return details.path("accept").isNull()
        ? Double.POSITIVE_INFINITY
        : details.path("accept").asDouble(1);
  }
}
