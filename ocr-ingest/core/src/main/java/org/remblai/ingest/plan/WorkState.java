package org.remblai.ingest.plan;

import java.util.List;
import java.util.Locale;
import org.remblai.common.outcome.PageState;

/** How far one page of a run has come. */
public enum WorkState {
  /** It must be planned again before anything is sent for it. */
  STALE,
  /** Its prediction, or the text that a model needs, has not come. No outcome is expected yet. */
  AWAITED,
  /** It is ready to be sent. */
  WAITING,
  /** A model has been asked. */
  REQUESTED,
  /** Its prediction is with the aligner. */
  SENT,
  SCORED,
  WITHOUT_TRUTH,
  FAILED,
  LEARNT;

  /** Sent, with no outcome yet. */
  public static final List<WorkState> UNDER_WAY = List.of(REQUESTED, SENT);

  /** What gives the services work. */
  public static final List<WorkState> BUSY = List.of(WAITING, REQUESTED, SENT);

  public static WorkState ended(PageState outcome) {
    return valueOf(outcome.name());
  }

  /** As the table has it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
