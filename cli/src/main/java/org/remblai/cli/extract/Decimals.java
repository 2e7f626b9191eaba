package org.remblai.cli.extract;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Figures as these commands show them. */
final class Decimals {
  private Decimals() {}

  static String of(@Nullable Double value) {
    return value == null ? "none" : String.format(Locale.ROOT, "%.4f", value);
  }
}
