package org.remblai.aligner.comparator;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it: with a currency, grouped digits, either decimal mark, and a minus
 * before or after it or brackets round it. Only a number such as 1,234 has two different readings.
 *
 * @param ifPoint its value where the decimal mark is a point
 * @param ifComma its value where the decimal mark is a comma
 * @param shows the decimal mark that its spelling proves, if any
 */
public record Amount(BigDecimal ifPoint, BigDecimal ifComma, @Nullable Mark shows)
    implements ComparedValue {
  /** The decimal mark. */
  public enum Mark {
    POINT,
    COMMA
  }

  private static final int LONGEST = 64;
  private static final Pattern PARTS =
      Pattern.compile("([^\\d]*?)((?:(?<![\\p{L}])[.,])?\\d(?:[\\d.,' ]*\\d)?)([^\\d]*)");
  private static final Pattern DIGITS =
      Pattern.compile(
          "(?<whole>\\d*|[1-9]\\d{0,2}(?<group>[.,' ])(?:\\d{2,3}\\k<group>)*\\d{3})"
              + "(?:(?<mark>[.,])(?<fraction>\\d+))?");
  private static final Pattern EXPONENT = Pattern.compile("[-+]?\\d(?:\\.\\d+)?[eE][-+]?\\d{1,3}");
  private static final Pattern UNIT =
      Pattern.compile(
          "(?iu)|%|[a-z]{0,3}\\p{Sc}|(?:rm|rs|rp|kr|s?fr?s?|ft|kč|zł|lei)\\.?|(?:euro|franc|dollar)s?|円|元");
  private static final Set<String> CURRENCIES =
      Currency.getAvailableCurrencies().stream()
          .map(Currency::getCurrencyCode)
          .collect(Collectors.toUnmodifiableSet());

  /** The amount that a scalar spells, or null. */
  public static @Nullable Amount of(JsonNode scalar) {
    if (scalar.isNumber()) {
      return exactly(scalar.decimalValue(), scalar.isIntegralNumber() ? null : Mark.POINT);
    }
    String text = Scalars.withPlainDigits(Normalising.DEFAULT.apply(scalar));
    if (text.length() > LONGEST) {
      return null;
    }
    if (EXPONENT.matcher(text).matches()) {
      return exactly(new BigDecimal(text), null);
    }
    Matcher parts = PARTS.matcher(text.replace('’', '\'').replace('−', '-').replace('–', '-'));
    if (!parts.matches()) {
      return null;
    }
    // "12.-" is twelve and no cents.
    String around = parts.group(1) + parts.group(3).replaceFirst("^[.,]-*", "");
    long minuses = around.chars().filter(c -> c == '-').count();
    boolean bracketed = parts.group(1).contains("(") && parts.group(3).contains(")");
    String unit = around.replaceAll(bracketed ? "[-+ ()]" : "[-+ ]", "");
    if (minuses > 1 || !isUnit(unit) || text.matches("\\p{L}+-\\d+")) {
      return null;
    }
    return ofDigits(parts.group(2), minuses == 1 || bracketed ? "-" : "");
  }

  private static boolean isUnit(String unit) {
    return UNIT.matcher(unit).matches() || CURRENCIES.contains(unit.replaceAll("\\p{Sc}", ""));
  }

  private static @Nullable Amount ofDigits(String digits, String sign) {
    if (digits.matches("[1-9]\\d{0,2}[.,]\\d{3}")) {
      BigDecimal decimal = new BigDecimal(sign + digits.replace(',', '.'));
      BigDecimal grouped = decimal.movePointRight(3);
      return digits.contains(".")
          ? new Amount(decimal, grouped, null)
          : new Amount(grouped, decimal, null);
    }
    Matcher number = DIGITS.matcher(digits);
    if (!number.matches()) {
      return null;
    }
    String mark = number.group("mark");
    if (mark != null && mark.equals(number.group("group"))) {
      return null;
    }
    String plain = sign + "0" + number.group("whole").replaceAll("\\D", "");
    return mark == null
        ? exactly(new BigDecimal(plain), null)
        : exactly(
            new BigDecimal(plain + "." + number.group("fraction")),
            mark.equals(".") ? Mark.POINT : Mark.COMMA);
  }

  private static Amount exactly(BigDecimal value, @Nullable Mark shows) {
    return new Amount(value, value, shows);
  }

  /** This amount with one reading only. */
  Amount readWith(Mark mark) {
    return exactly(mark == Mark.POINT ? ifPoint : ifComma, shows);
  }

  @Override
  public long fingerprint() {
    return ComparedValue.mix(
        Double.doubleToLongBits(ifPoint.doubleValue()),
        new Text(ifComma.stripTrailingZeros().toString(), true).fingerprint());
  }

  @Override
  public String toString() {
    return ifPoint.stripTrailingZeros().scale() < -LONGEST || ifPoint.scale() > LONGEST
        ? ifPoint.toString()
        : ifPoint.stripTrailingZeros().toPlainString();
  }
}
