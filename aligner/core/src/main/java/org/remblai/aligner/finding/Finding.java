package org.remblai.aligner.finding;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.task.Settings;

/**
 * One difference between truth and prediction.
 *
 * @param truth the records that it concerns, numbered from 0; for a nested value, the top record
 * @param field null when it concerns whole records
 */
public record Finding(
    Kind kind,
    Owner owner,
    List<Integer> truth,
    List<Integer> prediction,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String field,
    Evidence evidence) {

  /** What differs. */
  public enum Kind {
    OMITTED,
    SPURIOUS,
    MERGED,
    SPLIT,
    /** Predicted, but out of order; only an ordered matching minds. */
    MOVED,
    VALUE_MISSING,
    VALUE_EXTRA,
    VALUE_CHANGED,
    /** Predicted, but in another record or field. */
    MISATTRIBUTED,
    /** The same content, written another way. */
    FORM;

    @JsonValue
    @Override
    public String toString() {
      return Settings.spelling(this);
    }
  }

  /** Whose doing it is, as far as truth and prediction alone can show. */
  public enum Owner {
    SYSTEM,
    INSTRUMENT,
    UNKNOWN;

    @JsonValue
    @Override
    public String toString() {
      return Settings.spelling(this);
    }
  }

  /** What each side holds, and what a check saw in them. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Evidence(
      @Nullable JsonNode truth, @Nullable JsonNode prediction, @Nullable String note) {}
}
