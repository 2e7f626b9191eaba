package org.remblai.register.monitor;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.remblai.common.signal.SignalKind;

/**
 * How one signal has changed.
 *
 * @param field null for a signal of the whole page
 * @param before its mean over the normal pages, and {@code now} over those since the change
 * @param shape for a change of shape, the new one; the two figures are the shares of pages with it
 */
public record SignalChange(
    SignalKind signal,
    @Nullable String field,
    double before,
    double now,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String shape) {

  /** As in: the fill rate of "total" fell from 0.98 to 0.10. */
  String clause() {
    String quoted = "\"" + field + "\"";
    String subject =
        switch (signal) {
          case SHAPE ->
              "the share of pages on which %s has the shape \"%s\"".formatted(quoted, shape);
          case SAME_VALUE -> "the share of pages with one and the same " + quoted;
          case FILLED, LENGTH, MAGNITUDE -> signal.words() + " of " + quoted;
          default -> field == null ? signal.words() : signal.words() + " in " + quoted;
        };
    int digits = figure(before, 2).equals(figure(now, 2)) ? 4 : 2;
    return "%s %s from %s to %s"
        .formatted(
            subject, now < before ? "fell" : "rose", figure(before, digits), figure(now, digits));
  }

  private static String figure(double value, int digits) {
    return Math.abs(value) < 10
        ? String.format(Locale.ROOT, "%." + digits + "f", value)
        : new BigDecimal(value, new MathContext(digits + 1)).toPlainString();
  }
}
