package org.remblai.assessment.grounding;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Zone;
import org.remblai.common.passage.Place;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;

/**
 * Something printed that no value claims, and that was likely missed.
 *
 * @param kind "entry" or "number"
 * @param text its first words
 * @param page the id of the next page when it is there; null on the page itself
 * @param start in code points of the original OCR, as is {@code end}
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Omission(
    String kind,
    String text,
    @Nullable String page,
    int start,
    int end,
    @Nullable List<Zone> boxes) {
  private static final int QUOTED = 80;

  static Omission of(String kind, Spread spread, Range range) {
    String text = range.of(spread.text()).replace('\n', ' ');
    int end = text.offsetByCodePoints(0, Math.min(QUOTED, text.codePointCount(0, text.length())));
    Place place = spread.places(range).get(0);
    return new Omission(
        kind, text.substring(0, end), place.page(), place.start(), place.end(), place.boxes());
  }
}
