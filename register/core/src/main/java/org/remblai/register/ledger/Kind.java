package org.remblai.register.ledger;

import com.fasterxml.jackson.annotation.JsonValue;
import org.remblai.common.task.Settings;

/** What an entry of the ledger is. */
public enum Kind {
  MEASUREMENT,
  /** Withdraws a measurement, which stays readable. */
  CORRECTION,
  NOTE;

  @JsonValue
  @Override
  public String toString() {
    return Settings.spelling(this);
  }
}
