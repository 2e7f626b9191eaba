package org.remblai.extractor.text;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as pages print them. */
public final class Numerals {
  /** A run of digits: in "12, 345" and "12.345" there are two. */
  public static final Pattern WHOLE = Pattern.compile("\\p{Nd}+");

  /** An amount, with its groups and decimals: "2 417,60" and "2,417.60" are one each. */
  public static final Pattern AMOUNT =
      Pattern.compile(
          "(?:(?<![\\p{L}\\p{Nd}-])[-\u2212])?"
              + "(?:\\p{Nd}{1,3}(?:[ .,'\u2019]\\p{Nd}{3}(?!\\p{Nd})){1,6}|\\p{Nd}+)(?:[.,]\\p{Nd}+)?");

  private static final int LONGEST = 40;

  private Numerals() {}

  /**
   * The first amount in a text, or null. A mark before exactly three digits groups thousands,
   * unless it follows a zero or another kind of mark.
   */
  public static @Nullable BigDecimal parse(String text) {
    Matcher amount = AMOUNT.matcher(text);
    if (!amount.find() || amount.group().length() > LONGEST) {
      return null;
    }
    String digits = amount.group().replaceFirst("^[-\u2212]", "");
    int mark = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
    int decimals = mark < 0 ? 0 : digits.length() - mark - 1;
    if (decimals == 3
        && digits
            .substring(0, mark)
            .matches("(?!0)\\p{Nd}{1,3}(\\" + digits.charAt(mark) + "\\p{Nd}{3})*")) {
      decimals = 0;
    }
    BigDecimal value = new BigDecimal(new BigInteger(digits.replaceAll("\\P{Nd}", "")), decimals);
    return digits.length() < amount.group().length() ? value.negate() : value;
  }
}
