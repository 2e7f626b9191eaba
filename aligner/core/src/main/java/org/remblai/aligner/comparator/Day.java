package org.remblai.aligner.comparator;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A date as people write it, with the day that it is in each order of reading. A year of two digits
 * is taken to lie in 1970-2069, and equals any year that ends with them.
 *
 * @param readings the orders in which it is a real date; never none
 */
public record Day(String text, Map<Order, LocalDate> readings, boolean shortYear)
    implements ComparedValue {
  /** The order of day, month and year. */
  public enum Order {
    DMY,
    MDY,
    YMD
  }

  private static final int LONGEST = 64;
  private static final Normalising FOLD =
      new Normalising(List.of(Normalising.Step.ACCENTS, Normalising.Step.LOWERCASE));
  private static final Pattern TIME =
      Pattern.compile(
          "[t ,]+\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d+)?)? ?([ap]m|z|utc|[-+]\\d\\d:?\\d\\d)?$");
  private static final Pattern TOKEN = Pattern.compile("\\d+|\\p{L}+");
  private static final Set<String> FILLERS = fillers();
  private static final Map<String, Integer> MONTHS = months();

  /** The date that a text spells, or null. */
  public static @Nullable Day of(String text) {
    if (text.length() > LONGEST) {
      return null;
    }
    List<String> numbers = new ArrayList<>();
    int month = 0;
    Matcher token =
        TOKEN.matcher(TIME.matcher(FOLD.apply(Scalars.withPlainDigits(text))).replaceFirst(""));
    while (token.find()) {
      String word = token.group();
      if (word.charAt(0) <= '9') {
        numbers.add(word);
      } else if (MONTHS.containsKey(word) && month == 0) {
        month = MONTHS.get(word);
      } else if (!FILLERS.contains(word)) {
        return null;
      }
    }
    Map<Order, LocalDate> readings = new EnumMap<>(Order.class);
    if (month > 0 && numbers.size() == 2) {
      read(numbers.get(0), Integer.toString(month), numbers.get(1), readings);
      readings.remove(Order.MDY);
    } else if (month == 0 && numbers.size() == 3) {
      read(numbers.get(0), numbers.get(1), numbers.get(2), readings);
    } else if (month == 0 && numbers.size() == 1 && numbers.get(0).length() == 8) {
      String all = numbers.get(0);
      read(all.substring(0, 2), all.substring(2, 4), all.substring(4), readings);
      read(all.substring(0, 4), all.substring(4, 6), all.substring(6), readings);
    }
    boolean shortYear = numbers.stream().allMatch(number -> number.length() <= 2);
    if (month > 0 && readings.containsKey(Order.DMY)) {
      readings.put(Order.MDY, readings.get(Order.DMY));
    }
    return readings.isEmpty() ? null : new Day(text, readings, shortYear);
  }

  private static void read(String a, String b, String c, Map<Order, LocalDate> readings) {
    put(Order.DMY, c, b, a, readings);
    put(Order.MDY, c, a, b, readings);
    put(Order.YMD, a, b, c, readings);
  }

  private static void put(
      Order order, String year, String month, String day, Map<Order, LocalDate> readings) {
    if (!year.matches("\\d\\d|(1[0-9]|2[01])\\d\\d") || month.length() > 2 || day.length() > 2) {
      return;
    }
    int number = Integer.parseInt(year);
    int full = year.length() == 4 ? number : number + (number < 70 ? 2000 : 1900);
    try {
      readings.put(order, LocalDate.of(full, Integer.parseInt(month), Integer.parseInt(day)));
    } catch (DateTimeException noSuchDay) {
      // It is no date in this order.
    }
  }

  /** Its day in the given order; in the first other one that makes it a date, if that does not. */
  LocalDate in(Order order) {
    LocalDate day = readings.get(order);
    return day == null ? readings.values().iterator().next() : day;
  }

  /** Whether it is one day with the day first, and another with the month first. */
  public boolean ambiguous() {
    return !in(Order.DMY).equals(in(Order.MDY));
  }

  /** The order that it proves. A year of four digits in front proves nothing of other dates. */
  public @Nullable Order shows() {
    boolean dayFirst = readings.containsKey(Order.DMY);
    if (dayFirst != readings.containsKey(Order.MDY)) {
      return dayFirst ? Order.DMY : Order.MDY;
    }
    return !dayFirst && shortYear ? Order.YMD : null;
  }

  @Override
  public long fingerprint() {
    return new Text(text, false).fingerprint();
  }

  @Override
  public String toString() {
    return text;
  }

  private static List<Locale> languages() {
    return Stream.of("en", "fr", "de", "es", "it", "nl", "pt").map(Locale::forLanguageTag).toList();
  }

  /** Each month's names, and every beginning of three letters or more that only it has. */
  private static Map<String, Integer> months() {
    Map<String, Integer> months = new HashMap<>();
    for (Locale language : languages()) {
      for (Month month : Month.values()) {
        String name = FOLD.apply(month.getDisplayName(TextStyle.FULL, language));
        for (int length = 3; length <= name.length(); length++) {
          months.merge(name.substring(0, length), month.getValue(), (a, b) -> a.equals(b) ? a : 0);
        }
      }
    }
    months.values().removeIf(month -> month == 0);
    return months;
  }

  private static Set<String> fillers() {
    Set<String> words =
        new HashSet<>(
            List.of("st", "nd", "rd", "th", "er", "le", "the", "of", "de", "den", "年", "月", "日"));
    for (DayOfWeek weekday : DayOfWeek.values()) {
      words.add(FOLD.apply(weekday.getDisplayName(TextStyle.SHORT, Locale.ENGLISH)));
      languages()
          .forEach(
              language -> words.add(FOLD.apply(weekday.getDisplayName(TextStyle.FULL, language))));
    }
    return words;
  }
}
