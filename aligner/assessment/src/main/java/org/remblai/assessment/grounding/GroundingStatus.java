package org.remblai.assessment.grounding;

import org.remblai.common.task.Settings;

/** How a value stands on its page. */
public enum GroundingStatus {
  /** In its own entry. */
  GROUNDED,
  /** In a heading, on the page or in an entry above, as the task allows. */
  INHERITED,
  /** On the page, but not in its own entry. */
  MISATTRIBUTED,
  /** Not on the page. */
  UNGROUNDED;

  private final String spelling = Settings.spelling(this);

  boolean sound() {
    return this == GROUNDED || this == INHERITED;
  }

  @Override
  public String toString() {
    return spelling;
  }
}
