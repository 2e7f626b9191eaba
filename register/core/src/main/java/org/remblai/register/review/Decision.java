package org.remblai.register.review;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A verdict on one value.
 *
 * @param value what takes its place, when it is corrected
 * @param by who gave it, where that is known
 * @param at when, in ISO 8601, where that is known
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Decision(
    Verdict verdict, @Nullable JsonNode value, @Nullable String by, @Nullable String at) {
  public Decision(Verdict verdict, @Nullable JsonNode value) {
    this(verdict, value, null, null);
  }

  /** Whether one person gave both, to the same effect. */
  boolean isSameAs(@Nullable Decision other) {
    return other != null
        && verdict == other.verdict
        && Objects.equals(value, other.value)
        && Objects.equals(by, other.by);
  }
}
