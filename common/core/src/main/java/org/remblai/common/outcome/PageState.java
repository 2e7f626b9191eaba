package org.remblai.common.outcome;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a page's work ended. */
public enum PageState {
  SCORED,
  WITHOUT_TRUTH,
  FAILED,
  /** The system or its calibration learnt from the page, which is therefore in no figure. */
  LEARNT;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
