package org.remblai.register.tally;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a page's work ended. */
public enum PageState {
  SCORED,
  WITHOUT_TRUTH,
  FAILED;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
