package org.remblai.assessment.blame;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.distance.Levenshtein;
import org.remblai.common.document.FieldPath;
import org.remblai.common.page.Span;

/**
 * A compared value of the truth or the prediction, and how it stands on the page.
 *
 * @param field its path within its record
 * @param place null when it is not on the page itself
 */
record GroundedValue(FieldPath field, JsonNode value, Standing standing, @Nullable Span place) {
  /** How alike two spellings must be for one to be a misreading of the other. */
  private static final double ALIKE = 0.5;

  private static final Normalising BARE = new Normalising(List.of(Normalising.Step.values()));

  enum Standing {
    /** In its own entry, or in a heading that it may inherit from. */
    PRINTED,
    /** In its own entry, with some letters changed or words moved. */
    MISREAD,
    /** On the page, but not in its own entry. */
    ELSEWHERE,
    ABSENT,
    /** Not found, which proves nothing: a date is seldom written as it is printed. */
    UNTRACEABLE
  }

  boolean is(Standing other) {
    return standing == other;
  }

  boolean inEntry() {
    return is(Standing.PRINTED) || is(Standing.MISREAD);
  }

  /** Whether it is this scalar, whatever the comparator has normalised. */
  boolean says(JsonNode scalar) {
    return scalar.equals(value) || BARE.apply(scalar).equals(BARE.apply(value));
  }

  boolean resembles(GroundedValue other) {
    int[] ours = BARE.apply(value).codePoints().toArray();
    int[] theirs = BARE.apply(other.value).codePoints().toArray();
    return Levenshtein.distance(ours, theirs) <= (1 - ALIKE) * Math.max(ours.length, theirs.length);
  }
}
