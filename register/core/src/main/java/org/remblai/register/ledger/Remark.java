package org.remblai.register.ledger;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/**
 * A correction or a note: an entry of the ledger that speaks of an earlier measurement.
 *
 * @param text the note, or the reason for the correction
 * @param replacement the measurement to quote in place of the one withdrawn
 */
public record Remark(
    long id,
    Kind kind,
    String date,
    long about,
    String text,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long replacement,
    String build,
    String previous) {
  private static final int LONGEST = 4000;

  /** The text as it is kept, since nothing can be taken out of the ledger afterwards. */
  public static String checked(Kind kind, @Nullable String text) {
    String what = kind == Kind.NOTE ? "text" : "reason";
    if (text == null || text.isBlank()) {
      throw new BadInputException(
          "the " + kind + " has no " + what + "; say what a later reader should know");
    }
    if (text.codePointCount(0, text.length()) > LONGEST) {
      throw new BadInputException(
          "the " + kind + "'s " + what + " passes " + LONGEST + " characters; shorten it");
    }
    return text.strip();
  }
}
