package org.remblai.extractor.field;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.remblai.extractor.text.Range;

/**
 * A value of a field, and where it was read.
 *
 * @param printed before any rewriting
 * @param ranges in the spread; several for a value in several spans, none for one that is not
 *     copied
 * @param position orders it among the other values of its entry
 */
public record Value(JsonNode printed, List<Range> ranges, int position, boolean inherited) {
  public static Value copied(JsonNode printed, List<Range> ranges) {
    return new Value(printed, ranges, ranges.get(0).from(), false);
  }

  public static Value uncopied(JsonNode value, int position) {
    return new Value(value, List.of(), position, false);
  }

  Value inheritedAt(int otherPosition) {
    return new Value(printed, ranges, otherPosition, true);
  }

  public boolean overlaps(Value other) {
    return ranges.stream().anyMatch(range -> other.ranges.stream().anyMatch(range::overlaps));
  }
}
