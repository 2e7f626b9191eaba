package org.remblai.ingest.protocol;

import org.jspecify.annotations.Nullable;

/** How fast a run goes, and how long its waiting pages will take at that rate. */
public record Pace(double pagesPerSecond, long secondsLeft) {

  /** Null when nothing has ended yet, so that there is no rate. */
  public static @Nullable Pace of(long ended, double seconds, long waiting) {
    if (ended == 0 || seconds <= 0) {
      return null;
    }
    double rate = ended / seconds;
    return new Pace(rate, Math.round(waiting / rate));
  }
}
