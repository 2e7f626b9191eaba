package org.remblai.common.scope;

import com.fasterxml.jackson.annotation.JsonValue;
import org.remblai.common.task.Settings;

/** Why a measurement was made. */
public enum Purpose {
  PRODUCTION,
  /** Made to understand a system, and never to be quoted as its result. */
  DIAGNOSTIC;

  @JsonValue
  @Override
  public String toString() {
    return Settings.spelling(this);
  }
}
