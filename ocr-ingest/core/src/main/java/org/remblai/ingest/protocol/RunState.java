package org.remblai.ingest.protocol;

import com.fasterxml.jackson.annotation.JsonValue;
import org.remblai.common.task.Settings;

/** Whether a run takes pages. */
public enum RunState {
  OPEN,
  PAUSED,
  CANCELLED,
  /** A newer version of its system was run in its place. */
  REPLACED;

  /** Whether it can be paused and resumed. Asking for an ended run anew opens it again. */
  public boolean live() {
    return this == OPEN || this == PAUSED;
  }

  @JsonValue
  @Override
  public String toString() {
    return Settings.spelling(this);
  }
}
