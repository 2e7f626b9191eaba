package org.remblai.common.measure;

import com.fasterxml.jackson.annotation.JsonValue;
import org.remblai.common.task.Settings;

/** Whose doing a difference between truth and prediction is. */
public enum Owner {
  /** What was measured: it had all it needed, and erred. */
  SYSTEM,
  /** The OCR, which does not hold the value. */
  SOURCE,
  /** A limit that was chosen, such as a closed list of verbs. */
  DESIGN,
  /** The truth. It is a suspect to check, never a verdict. */
  TRUTH,
  /** The comparator or one of its thresholds. */
  INSTRUMENT,
  /** No check gave evidence. */
  UNKNOWN;

  /** Whether the fault lies with the measuring, and not with what was measured. */
  public boolean measures() {
    return this == TRUTH || this == INSTRUMENT;
  }

  @JsonValue
  @Override
  public String toString() {
    return Settings.spelling(this);
  }
}
