package org.remblai.register.review;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a person did to a page: a decision, its taking back, or the page's confirmation.
 *
 * @param id later actions have higher ones
 * @param prediction the digest of the prediction that they looked at
 * @param pointer the value's place in that prediction; null for a confirmation
 * @param verdict null for a confirmation, and when a decision is taken back
 * @param by null where that is not known
 * @param at in ISO 8601; null where that is not known
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ReviewAction(
    long id,
    String prediction,
    @Nullable String pointer,
    @Nullable Verdict verdict,
    @Nullable JsonNode value,
    @Nullable String by,
    @Nullable String at) {

  @Nullable Decision decision() {
    return verdict == null ? null : new Decision(verdict, value, by, at);
  }

  /** Such as: corrected /total to 45. */
  public String describe() {
    if (pointer == null) {
      return "confirmed the page";
    }
    String what = pointer.isEmpty() ? "the whole page" : pointer;
    if (verdict == null) {
      return "took back the decision on " + what;
    }
    return switch (verdict) {
      case ACCEPT -> "accepted " + what;
      case CORRECT -> "corrected " + what + " to " + value;
      case REMOVE -> "removed " + what;
    };
  }
}
