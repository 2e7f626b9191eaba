package org.remblai.common.signal;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a page's prediction shows with no truth. A signal is null where it cannot be had, as
 * grounding without the OCR.
 *
 * <p>Fields and lists go by their whole path in the document, which stays the same when truth later
 * settles where the records are.
 *
 * @param recordsPath the path of the list of records; null when the page is one record
 * @param confidence the mean over records of their mean confidence
 * @param agreement the mean share of a panel's votes that went to the values chosen
 * @param grounding the share of values that are printed where they should be
 * @param claimedText the share of the page's text that some value takes
 * @param ocrConfidence the engine's mean confidence in its words, from 0 to 1
 * @param valid the share of values that the task's schema allows
 * @param garbled the share of the values' words that mix letters with digits or stray capitals
 * @param letterVariety how varied their pairs of letters are, which rises with misread letters
 * @param repeated the share of listed records that equal an earlier one
 * @param lists how many items each list holds
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record PageSignals(
    int records,
    @Nullable String recordsPath,
    @Nullable Double confidence,
    @Nullable Double agreement,
    @Nullable Double grounding,
    @Nullable Double claimedText,
    @Nullable Double ocrConfidence,
    @Nullable Double valid,
    @Nullable Double garbled,
    @Nullable Double letterVariety,
    @Nullable Double repeated,
    Map<String, Integer> lists,
    Map<String, FieldSignals> fields) {

  /** Null for a signal that this page lacks, or that belongs to fields. */
  public @Nullable Double value(SignalKind kind) {
    return switch (kind) {
      case CONFIDENCE -> confidence;
      case FIELD_CONFIDENCE -> fieldConfidence();
      case AGREEMENT -> agreement;
      case GROUNDING -> grounding;
      case CLAIMED_TEXT -> claimedText;
      case OCR_CONFIDENCE -> ocrConfidence;
      case VALID -> valid;
      case GARBLED -> garbled;
      case LETTER_VARIETY -> letterVariety;
      case REPEATED -> repeated;
      case FILLED_FIELDS -> Double.valueOf(filledFields());
      default -> null;
    };
  }

  /**
   * A field's name within its record, as the metrics give it, where all the known paths lie in
   * records; otherwise its whole path. The list of records itself has no name.
   */
  public static @Nullable String fieldName(
      String path, @Nullable String recordsPath, Collection<String> known) {
    String prefix = recordsPath + ".";
    if (recordsPath == null
        || !known.stream().allMatch(one -> one.equals(recordsPath) || one.startsWith(prefix))) {
      return path.equals(".") ? null : path;
    }
    return path.equals(recordsPath) ? null : path.substring(prefix.length());
  }

  /** Each field counts once, so that a long list does not drown the fields beside it. */
  private @Nullable Double fieldConfidence() {
    double sum = 0;
    int count = 0;
    for (FieldSignals field : fields.values()) {
      if (field.confidence() != null) {
        sum += field.confidence();
        count++;
      }
    }
    return count == 0 ? null : Math.rint(sum / count * 1e4) / 1e4;
  }

  private double filledFields() {
    double sum = 0;
    for (FieldSignals field : fields.values()) {
      sum += field.filled();
    }
    return Math.rint(sum * 1e4) / 1e4;
  }
}
