package org.remblai.common.field;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.remblai.common.passage.Range;

/**
 * A value of a field, and where it was read.
 *
 * @param printed before any rewriting
 * @param ranges in the spread; several for a value in several spans, none for one that is not
 *     copied
 * @param position orders it among the other values of its entry
 */
public record PrintedValue(JsonNode printed, List<Range> ranges, int position, boolean inherited) {
  public static PrintedValue copied(JsonNode printed, List<Range> ranges) {
    return new PrintedValue(printed, ranges, ranges.get(0).from(), false);
  }

  public static PrintedValue uncopied(JsonNode value, int position) {
    return new PrintedValue(value, List.of(), position, false);
  }

  public PrintedValue inheritedAt(int otherPosition) {
    return new PrintedValue(printed, ranges, otherPosition, true);
  }

  public boolean overlaps(PrintedValue other) {
    return ranges.stream().anyMatch(range -> other.ranges.stream().anyMatch(range::overlaps));
  }
}
