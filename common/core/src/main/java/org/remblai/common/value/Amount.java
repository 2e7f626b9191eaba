package org.remblai.common.value;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;

/**
 * A number as people write it: with a currency, grouped digits, either decimal mark, no zero before
 * that mark, and a minus before or after it or brackets round it. Only a number such as 1,234 has
 * two different values.
 *
 * @param ifPoint its value where the decimal mark is a point
 * @param ifComma its value where the decimal mark is a comma
 * @param shows the decimal mark that its spelling proves, if any
 * @param currencies the ISO codes of those that it may name: one for "EUR" or "€", several for "$"
 *     or "fr.", and none if it names none
 */
public record Amount(
    BigDecimal ifPoint, BigDecimal ifComma, @Nullable Mark shows, Set<String> currencies) {
  /** The decimal mark. */
  public enum Mark {
    POINT,
    COMMA
  }

  static final int LONGEST = 64;
  private static final Pattern EXPONENT = Pattern.compile("[-+]?\\d(?:\\.\\d+)?[eE][-+]?\\d{1,3}");

  /** The amount that a JSON number or text is, or null. */
  public static @Nullable Amount of(JsonNode scalar) {
    return scalar.isNumber()
        ? exactly(scalar.decimalValue(), scalar.isIntegralNumber() ? null : Mark.POINT)
        : of(scalar.asText());
  }

  /** The amount that all of a text spells, or null. */
  public static @Nullable Amount of(String text) {
    if (text.length() > 2 * LONGEST || !Digits.occurIn(text)) {
      return null;
    }
    String plain = StringUtils.normalizeSpace(Letters.withPlainDigits(text));
    return StringUtils.containsAny(plain, 'e', 'E') && EXPONENT.matcher(plain).matches()
        ? exactly(new BigDecimal(plain), null)
        : new AmountReader(plain).whole();
  }

  /**
   * The amounts of a running text, in order, each read in the likeliest way. A range takes in the
   * sign, and a currency only where it stands between the sign and the digits. One space may group
   * digits, and a tab or two spaces never do, so give a page's text with its gaps: see {@link
   * org.remblai.common.passage.Passage#withGaps}.
   */
  public static List<Printed<Amount>> findAll(String text) {
    return new AmountReader(Letters.withPlainDigits(text)).findAll(false);
  }

  /**
   * Each amount of {@link #findAll}, followed by the other ways to read it: "2 150" may be two
   * numbers, "12,15" two pages, and the dash of "Total - 45" a minus.
   */
  public static List<Printed<Amount>> findAllReadings(String text) {
    return new AmountReader(Letters.withPlainDigits(text)).findAll(true);
  }

  static Amount exactly(BigDecimal value, @Nullable Mark shows) {
    return new Amount(value, value, shows, Set.of());
  }

  /** Its likelier value: a mark before exactly three digits groups thousands. */
  public BigDecimal value() {
    return ifPoint.scale() <= ifComma.scale() ? ifPoint : ifComma;
  }

  /** Its likelier value as a JSON number, with the decimals that were printed. */
  public JsonNode toJson() {
    BigDecimal value = value();
    return value.scale() > 0
        ? DecimalNode.valueOf(value)
        : Json.read(Json.bytes(value.toBigInteger()), JsonNode.class);
  }

  /** This amount with one value only, if the decimal mark is known. */
  public Amount readWith(@Nullable Mark mark) {
    BigDecimal value = mark == Mark.POINT ? ifPoint : ifComma;
    return mark == null ? this : new Amount(value, value, shows, currencies);
  }

  /** Whether the two can be the same sum of money. */
  public boolean isSameAs(Amount other) {
    return (other.mayBe(ifPoint) || other.mayBe(ifComma)) && !isInAnotherCurrencyThan(other);
  }

  /**
   * The one or two numbers that it may stand for, with no final zeros, so that they can be keys.
   */
  public List<BigDecimal> readings() {
    BigDecimal first = ifPoint.stripTrailingZeros();
    return ifPoint.compareTo(ifComma) == 0
        ? List.of(first)
        : List.of(first, ifComma.stripTrailingZeros());
  }

  /** Whether both name a currency, and these cannot be the same. */
  public boolean isInAnotherCurrencyThan(Amount other) {
    return !currencies.isEmpty()
        && !other.currencies.isEmpty()
        && Collections.disjoint(currencies, other.currencies);
  }

  private boolean mayBe(BigDecimal value) {
    return ifPoint.compareTo(value) == 0 || ifComma.compareTo(value) == 0;
  }

  @Override
  public String toString() {
    return ifPoint.stripTrailingZeros().scale() < -LONGEST || ifPoint.scale() > LONGEST
        ? ifPoint.toString()
        : ifPoint.stripTrailingZeros().toPlainString();
  }
}
