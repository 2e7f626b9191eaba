package org.remblai.register.review;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.remblai.common.json.Pointers;

/**
 * Finds a value of one prediction in another of the same page: the same value, in the same field of
 * the same record, wherever that now is in its list. In doubt it finds nothing, so that a person is
 * asked again.
 */
final class SameValue {
  /** The share of a record's characters that must stand for it to be the same record. */
  private static final double LEAST_ALIKE = 0.6;

  private static final int COMPARED = 400;

  private SameValue() {}

  /**
   * The pointer in {@code after} of the value, or the absent field, at a pointer in {@code before}.
   */
  static Optional<String> find(JsonNode before, JsonPointer pointer, JsonNode after) {
    if (pointer.matches()) {
      boolean same = before.equals(after) || (isVacant(before) && isVacant(after));
      return same ? Optional.of("") : Optional.empty();
    }
    if (!before.isArray()) {
      String key = pointer.getMatchingProperty();
      return after.isObject() || isVacant(after)
          ? find(before.path(key), pointer.tail(), after.path(key))
              .map(rest -> Pointers.child("", key) + rest)
          : Optional.empty();
    }
    int index = pointer.getMatchingIndex();
    if (!after.isArray() || !before.has(index)) {
      return Optional.empty();
    }
    return item(before, index, after)
        .flatMap(
            found ->
                find(before.get(index), pointer.tail(), after.get(found))
                    .map(rest -> "/" + found + rest));
  }

  /** Equal items pair off in order, unless their number has changed. */
  private static Optional<Integer> item(JsonNode before, int index, JsonNode after) {
    JsonNode item = before.get(index);
    List<Integer> were = positions(before, item::equals);
    List<Integer> are = positions(after, item::equals);
    if (were.size() == are.size()) {
      return Optional.of(are.get(were.indexOf(index)));
    }
    if (!are.isEmpty() || !item.isContainerNode()) {
      return Optional.empty();
    }
    return nearest(item, after, before)
        .filter(found -> nearest(after.get(found), before, after).equals(Optional.of(index)));
  }

  /** The one item of a list that is most like this one, of those that the item's own list lacks. */
  private static Optional<Integer> nearest(JsonNode item, JsonNode list, JsonNode own) {
    Set<JsonNode> unchanged = own.valueStream().collect(Collectors.toSet());
    String text = text(item);
    NavigableMap<Double, List<Integer>> byLikeness =
        positions(list, other -> !unchanged.contains(other)).stream()
            .collect(
                Collectors.groupingBy(
                    at -> likeness(text, text(list.get(at))), TreeMap::new, Collectors.toList()));
    return Optional.ofNullable(byLikeness.lastEntry())
        .filter(best -> best.getKey() >= LEAST_ALIKE && best.getValue().size() == 1)
        .map(best -> best.getValue().get(0));
  }

  private static double likeness(String one, String other) {
    double edits = LevenshteinDistance.getDefaultInstance().apply(one, other);
    return 1 - edits / Math.max(1, Math.max(one.length(), other.length()));
  }

  /** Its values, in the order of their pointers. */
  private static String text(JsonNode item) {
    return StringUtils.left(
        new TreeMap<>(Pointers.walk(item))
            .values().stream().map(value -> value.asText("")).collect(Collectors.joining()),
        COMPARED);
  }

  private static List<Integer> positions(JsonNode list, Predicate<JsonNode> wanted) {
    return IntStream.range(0, list.size()).filter(at -> wanted.test(list.get(at))).boxed().toList();
  }

  private static boolean isVacant(JsonNode value) {
    return value.isMissingNode() || value.isNull();
  }
}
