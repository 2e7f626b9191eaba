package org.remblai.common.signal;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * The signals of a field that has at least one value on a page.
 *
 * @param filled the share of its records in which it has a value
 * @param length the mean number of characters in its texts; null when it has none, as are their
 *     shares of digits, capitals and punctuation marks
 * @param magnitude the geometric mean of its numbers, with their sign; null when it has none
 * @param shape the commonest pattern of its values, such as {@code 9-9-9} or {@code Aa (Aa)}
 * @param fingerprint 16 bits of a hash: enough to see that the values are those of the last page,
 *     and too few to tell what they are
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record FieldSignals(
    double filled,
    @Nullable Double confidence,
    @Nullable Double grounding,
    @Nullable Double length,
    @Nullable Double digits,
    @Nullable Double capitals,
    @Nullable Double marks,
    @Nullable Double magnitude,
    String shape,
    int fingerprint) {

  /** Null for a signal that this field lacks, or that is not a number. */
  public @Nullable Double value(SignalKind kind) {
    return switch (kind) {
      case FILLED -> Double.valueOf(filled);
      case CONFIDENCE -> confidence;
      case GROUNDING -> grounding;
      case LENGTH -> length;
      case DIGITS -> digits;
      case CAPITALS -> capitals;
      case MARKS -> marks;
      case MAGNITUDE -> magnitude;
      default -> null;
    };
  }
}
