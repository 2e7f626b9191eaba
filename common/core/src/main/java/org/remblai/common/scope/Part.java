package org.remblai.common.scope;

import com.fasterxml.jackson.annotation.JsonValue;
import org.remblai.common.task.Settings;

/** The parts of a scope. */
public enum Part {
  TASK,
  CORPUS,
  TRUTH,
  INSTRUMENT,
  SYSTEM,
  PURPOSE;

  @JsonValue
  @Override
  public String toString() {
    return Settings.spelling(this);
  }
}
