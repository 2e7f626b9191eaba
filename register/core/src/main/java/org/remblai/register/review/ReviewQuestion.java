package org.remblai.register.review;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Pointers;

/**
 * A value put to a person.
 *
 * @param value null when the field is absent
 * @param confidence null for a value that was given none
 * @param decision null while there is none
 */
public record ReviewQuestion(
    String page,
    String pointer,
    @Nullable JsonNode value,
    @Nullable Double confidence,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Decision decision) {

  public static ReviewQuestion of(
      String page, String pointer, JsonNode details, PageDecisions overlay) {
    JsonNode value = details.path("prediction").at(pointer);
    JsonNode confidence = details.path("confidence").path(pointer);
    return new ReviewQuestion(
        page,
        pointer,
        value.isMissingNode() ? null : value,
        confidence.isNumber() ? confidence.asDouble() : null,
        overlay.decisions().get(pointer));
  }

  /**
   * All that there is to check on a page, in its order: records, fields and whatever is in doubt.
   */
  public static List<ReviewQuestion> all(String page, JsonNode details, PageDecisions overlay) {
    JsonNode prediction = details.path("prediction");
    Map<String, JsonNode> values = Pointers.walk(prediction);
    Set<String> marked = new LinkedHashSet<>(overlay.decisions().keySet());
    DoubtfulValue.of(details).forEach(doubt -> marked.add(doubt.pointer()));
    List<String> pointers = new ArrayList<>();
    values.forEach(
        (pointer, value) -> {
          boolean item = !pointer.isEmpty() && prediction.at(Pointers.parent(pointer)).isArray();
          boolean nests = value.isObject() || value.valueStream().anyMatch(JsonNode::isObject);
          if (marked.contains(pointer) || (item ? value.isObject() : !nests)) {
            pointers.add(pointer);
          }
        });
    Set<String> absent = new LinkedHashSet<>(marked);
    details.path("confidence").fieldNames().forEachRemaining(absent::add);
    absent.removeAll(values.keySet());
    for (String pointer : absent) {
      int after = pointers.size();
      while (after > 0 && !Pointers.within(pointers.get(after - 1), Pointers.parent(pointer))) {
        after--;
      }
      pointers.add(after == 0 ? pointers.size() : after, pointer);
    }
    return pointers.stream()
        .filter(pointer -> !overlay.overruled(pointer))
        .map(pointer -> of(page, pointer, details, overlay))
        .toList();
  }
}
