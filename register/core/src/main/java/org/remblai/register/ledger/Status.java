package org.remblai.register.ledger;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.task.Settings;

/**
 * How a measurement stands today. It is derived from the entries after it, and the first that
 * applies is given.
 */
public enum Status {
  CORRECTED(1, "a later entry withdraws it"),
  DIAGNOSTIC(2, "it was made to understand the system, and is not its result"),
  OUTDATED_TRUTH(3, "its truth has since been replaced"),
  SUPERSEDED(4, "its series has a later entry"),
  UNREPLAYED(5, "a newer version of its system has not been run on this collection"),
  CURRENT(6, "it is the latest of its series, on the present truth");

  private final int precedence;
  private final String meaning;

  Status(int precedence, String meaning) {
    this.precedence = precedence;
    this.meaning = meaning;
  }

  public static Status parse(String written) {
    return Arrays.stream(values())
        .filter(status -> status.toString().equals(written))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "\"" + written + "\" is no status; give one of " + Arrays.toString(values())));
  }

  public static Status withPrecedence(int precedence) {
    return Arrays.stream(values())
        .filter(status -> status.precedence == precedence)
        .findFirst()
        .orElseThrow();
  }

  /** Its number where statuses are derived: the lowest that applies is given. */
  public int precedence() {
    return precedence;
  }

  /** A clause that says why a measurement has this status. */
  public String meaning() {
    return meaning;
  }

  @JsonValue
  @Override
  public String toString() {
    return Settings.spelling(this);
  }
}
