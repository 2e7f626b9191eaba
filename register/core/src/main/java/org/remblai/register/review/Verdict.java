package org.remblai.register.review;

import com.fasterxml.jackson.annotation.JsonValue;
import org.remblai.common.task.Settings;

/** What a person made of a predicted value. */
public enum Verdict {
  /** It is right. Of a record this says that it exists, and nothing of its fields. */
  ACCEPT,
  CORRECT,
  /** It is not on the page: an item leaves its list, and a field is emptied. */
  REMOVE;

  @JsonValue
  @Override
  public String toString() {
    return Settings.spelling(this);
  }
}
