package org.remblai.common.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Range;

/** Numbers as pages print them. */
public final class Numerals {
  /** A run of digits: in "12, 345" and "12.345" there are two. */
  public static final Pattern WHOLE = Pattern.compile("\\p{Nd}+");

  /** An amount, with its groups and decimals: "2 417,60" and "2,417.60" are one each. */
  public static final Pattern AMOUNT =
      Pattern.compile(
          "(?:(?<![\\p{L}\\p{Nd}-])[-\u2212])?"
              + "(?:\\p{Nd}{1,3}(?:[ .,'\u2019]\\p{Nd}{3}(?!\\p{Nd})){1,6}|\\p{Nd}+)(?:[.,]\\p{Nd}+)?");

  private static final Pattern THOUSANDS =
      Pattern.compile("(?!0)\\p{Nd}{1,3}([.,])\\p{Nd}{3}(\\1\\p{Nd}{3})*");
  private static final String MINUS = "-\u2212";
  private static final int LONGEST = 40;

  private Numerals() {}

  /** Every run of digits. */
  public static List<Range> runs(String text) {
    List<Range> runs = new ArrayList<>();
    for (int at = 0; at < text.length(); at++) {
      int from = at;
      while (isDigitAt(text, at)) {
        at = text.offsetByCodePoints(at, 1);
      }
      if (at > from) {
        runs.add(new Range(from, at));
      }
    }
    return runs;
  }

  /** The amounts that are more than one of these runs: those with a sign, groups or decimals. */
  public static List<Range> compounds(String text, List<Range> runs) {
    List<Range> amounts = new ArrayList<>();
    Matcher amount = AMOUNT.matcher(text);
    int done = 0;
    for (Range run : runs) {
      boolean signed = run.from() > done && MINUS.indexOf(text.charAt(run.from() - 1)) >= 0;
      if (run.from() >= done
          && (signed || isDigitAt(text, run.to() + 1))
          && amount.find(signed ? run.from() - 1 : run.from())) {
        done = amount.end();
        if (amount.end() - amount.start() > run.length()) {
          amounts.add(new Range(amount.start(), amount.end()));
        }
      }
    }
    return amounts;
  }

  /**
   * The first amount in a text, or null. A mark before exactly three digits groups thousands,
   * unless it follows a zero or another kind of mark.
   */
  public static @Nullable BigDecimal parse(String text) {
    if (text.length() <= LONGEST && StringUtils.isNumeric(text)) {
      return new BigDecimal(text);
    }
    Matcher amount = AMOUNT.matcher(text);
    if (!amount.find() || amount.group().length() > LONGEST) {
      return null;
    }
    String digits = StringUtils.stripStart(amount.group(), MINUS);
    int mark = Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
    int decimals = mark < 0 || THOUSANDS.matcher(digits).matches() ? 0 : digits.length() - mark - 1;
    StringBuilder plain = new StringBuilder();
    digits
        .codePoints()
        .filter(Character::isDigit)
        .forEach(digit -> plain.append(Character.digit(digit, 10)));
    BigDecimal value = new BigDecimal(new BigInteger(plain.toString()), decimals);
    return digits.length() < amount.group().length() ? value.negate() : value;
  }

  private static boolean isDigitAt(String text, int index) {
    return index < text.length() && Character.isDigit(text.codePointAt(index));
  }
}
