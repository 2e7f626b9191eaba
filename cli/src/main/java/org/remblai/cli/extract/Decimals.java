package org.remblai.cli.extract;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;

/** Figures as these commands show them. */
public final class Decimals {
  private Decimals() {}

  public static String of(@Nullable Double value) {
    return value == null ? "none" : String.format(Locale.ROOT, "%.4f", value);
  }

  static String interval(Measure measure) {
    Interval interval = measure.interval();
    return interval == null ? "none" : of(interval.low()) + " to " + of(interval.high());
  }
}
