package org.remblai.ingest.format;

import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Box;
import org.remblai.common.page.Size;

/** Numbers as OCR files spell them. A spoilt one costs a box or a confidence, never the text. */
final class Numbers {
  private Numbers() {}

  /** NaN for what is absent or no number. */
  static double parse(String text) {
    if (text.isEmpty()) {
      return Double.NaN;
    }
    // Nearly all are plain decimals, for which the general parser is the slowest step of reading.
    long digits = 0;
    long scale = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9' && i < 15) {
        digits = 10 * digits + (c - '0');
        scale *= 10;
      } else if (c == '.' && scale == 0) {
        scale = 1;
      } else {
        return parseAny(text);
      }
    }
    return scale == 0 ? digits : (double) digits / scale;
  }

  private static double parseAny(String text) {
    try {
      return Double.parseDouble(text.replace(',', '.'));
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  static @Nullable Box box(double x1, double y1, double x2, double y2) {
    return Double.isFinite(x1 + y1 + x2 + y2) ? Box.between(x1, y1, x2, y2) : null;
  }

  static Size size(double width, double height, Size.LengthUnit unit) {
    return new Size((int) Math.max(0, width + 0.5), (int) Math.max(0, height + 0.5), unit);
  }

  static @Nullable Integer percent(double value) {
    return value >= 0 && value <= 100 ? (int) Math.round(value) : null;
  }

  /** A confidence that should run from 0 to 1, though some engines write a percentage. */
  static @Nullable Integer fraction(double value) {
    return percent(value > 1 ? value : 100 * value);
  }
}
