package org.remblai.aligner.comparator;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.remblai.common.task.Settings;

/**
 * How far an amount may lie from the true one.
 *
 * @param relative whether {@code size} is in hundredths of the true amount
 */
public record Tolerance(BigDecimal size, boolean relative) {
  public static final Tolerance NONE = new Tolerance(BigDecimal.ZERO, false);

  private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,9})?) ?%");

  /** Reads {@code 0.01} or {@code 1%}. */
  public static Tolerance read(Settings written) {
    if (!written.json().isTextual()) {
      return new Tolerance(BigDecimal.valueOf(written.number(0, 1e15, 0)), false);
    }
    Matcher percentage = PERCENTAGE.matcher(written.text());
    if (!percentage.matches()) {
      throw written.complaint(
          "must be a number such as 0.01, or a share such as 1%, not " + written.json());
    }
    return new Tolerance(new BigDecimal(percentage.group(1)), true);
  }

  boolean allows(BigDecimal truth, BigDecimal prediction) {
    if (size.signum() == 0) {
      return truth.compareTo(prediction) == 0;
    }
    BigDecimal most = relative ? truth.abs().multiply(size).movePointLeft(2) : size;
    return truth.subtract(prediction, MathContext.DECIMAL128).abs().compareTo(most) <= 0;
  }
}
