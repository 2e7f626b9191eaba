package org.remblai.common.value;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Range;

/**
 * Reads dates. A text is cut into numbers and words; times of day and fillers are dropped; and a
 * date is three of the parts that remain, or one number of eight digits.
 */
final class DayReader {
  private static final String AM_PM = " ?[ap]\\.? ?m\\b\\.?";
  private static final String AT = "(?:(?:\\b(?:at|à|a|um|om|a las|alle|ore|às) |(?<=\\d)t))?";
  private static final String HOUR = "(?<!\\d|\\d:)(?:[01]?\\d|2[0-4])";
  private static final String ZONE =
      "(?: ?(?:uhr|uur|hrs?|hours|heures?|h|z|utc|gmt|(?-i:[A-Z]{1,3}T))\\b)?"
          + "(?: ?[-+]\\d\\d:?\\d\\d(?![-./]?\\d)|(?<=utc|gmt)[-+]\\d\\d?)?";
  private static final String TIME =
      "%s%s(?::\\d\\d(?::\\d\\d(?:[.,]\\d++)?)?(?!:?\\d)(?:%s)?|(?:\\.\\d\\d)?(?:%s|(?= uhr))| ?h(?: ?\\d\\d(?![-./]?\\d))?\\b)%s"
          .formatted(AT, HOUR, AM_PM, AM_PM, ZONE);
  private static final Pattern TOKEN =
      Pattern.compile("(?iu)(?<time>" + TIME + ")|\\d++|[\\p{L}\\p{M}]++");

  /** Times that only their place after a date tells from other numbers: 10.30, 1030 and T103000. */
  private static final Pattern LAST_TIME =
      Pattern.compile(
          "(?iu)(?<=\\d)[ ,]*+%s(?<=[ t])%s(?:[.]?[0-5]\\d){1,2}%s$"
              .formatted(AT, "(?:[01]?\\d|2[0-4])", ZONE));

  /** What may stand between the three numbers of a date in running text. */
  private static final Pattern FIGURES =
      Pattern.compile(
          "\\d+(?: ?[-./] ?\\d+){2}|\\d+ ?[年년] ?\\d+ ?[月월] ?\\d+|\\d\\d? \\d\\d? \\d{4}|\\d{4}([ :])\\d\\d\\1\\d\\d");

  private static final int WIDEST_GAP = 3;

  /**
   * A number, a month's name, or another word.
   *
   * @param digits empty for a word
   * @param month 0 unless it names one
   * @param adjoins whether only fillers and a few marks part it from the part before
   */
  private record Part(Range range, String digits, int month, boolean adjoins) {
    boolean isNumber() {
      return !digits.isEmpty();
    }
  }

  private final String original;
  private final String text;

  DayReader(String original) {
    this.original = original;
    text = Letters.withPlainDigits(original);
  }

  @Nullable Day whole() {
    Day day = day(parts(text.length()), original);
    Matcher time = LAST_TIME.matcher(text);
    return day == null && time.find() ? day(parts(time.start()), original) : day;
  }

  List<Printed<Day>> findAll() {
    List<Printed<Day>> found = new ArrayList<>();
    List<Part> parts = parts(text.length());
    for (int first = 0; first < parts.size(); first++) {
      int count = parts.get(first).digits().length() == 8 ? 1 : 3;
      List<Part> run = parts.subList(first, Math.min(first + count, parts.size()));
      Range range = new Range(run.get(0).range().from(), run.get(run.size() - 1).range().to());
      Day day =
          run.size() == count && standsAlone(run, range) ? day(run, range.of(original)) : null;
      if (day != null) {
        Printed<Day> last = found.isEmpty() ? null : found.get(found.size() - 1);
        // In "12 April 25, 2022", the reading with a whole year is the date.
        if (last == null || !last.range().overlaps(range)) {
          found.add(new Printed<>(day, range));
        } else if (last.value().shortYear() && !day.shortYear()) {
          found.set(found.size() - 1, new Printed<>(day, range));
        }
      }
    }
    return found;
  }

  /** Whether these parts belong together, and are not the middle of a longer chain of numbers. */
  private boolean standsAlone(List<Part> run, Range range) {
    int numbers = 0;
    for (int i = 0; i < run.size(); i++) {
      Part part = run.get(i);
      if ((i > 0 && !part.adjoins()) || (!part.isNumber() && part.month() == 0)) {
        return false;
      }
      numbers += part.isNumber() ? 1 : 0;
    }
    if (numbers < 3) {
      return true;
    }
    char mark = text.charAt(run.get(0).range().to());
    return FIGURES.matcher(range.of(text)).matches()
        && (mark >= 0x80 || mark == text.charAt(run.get(1).range().to()))
        && (run.stream().anyMatch(part -> part.digits().length() == 4)
            || !(continues(range.from() - 1, -1, mark) || continues(range.to(), 1, mark)));
  }

  private boolean continues(int index, int step, char mark) {
    return index + step >= 0
        && index + step < text.length()
        && text.charAt(index) == mark
        && Character.isDigit(text.charAt(index + step));
  }

  private List<Part> parts(int end) {
    List<Part> parts = new ArrayList<>();
    boolean adjoins = false;
    int previous = 0;
    for (Matcher token = TOKEN.matcher(text).region(0, end); token.find(); previous = token.end()) {
      adjoins &= token.start() - previous <= WIDEST_GAP;
      if (token.start("time") >= 0) {
        continue;
      }
      Range range = new Range(token.start(), token.end());
      String word = Letters.fold(token.group());
      String digits =
          Character.isDigit(text.charAt(token.start()))
              ? word
              : DayWords.FIRST.contains(word) ? "1" : "";
      int month = digits.isEmpty() ? month(word, parts) : 0;
      if (!digits.isEmpty() || month > 0 || !DayWords.isFiller(word)) {
        parts.add(new Part(range, digits, month, adjoins));
        adjoins = true;
      }
    }
    return parts;
  }

  /** A Roman numeral is a month only after a number. */
  private static int month(String word, List<Part> before) {
    int month = DayWords.month(word);
    return month == 0 && !before.isEmpty() && before.get(before.size() - 1).isNumber()
        ? DayWords.romanMonth(word)
        : month;
  }

  private static @Nullable Day day(List<Part> parts, String printed) {
    List<String> numbers = parts.stream().filter(Part::isNumber).map(Part::digits).toList();
    List<Part> words = parts.stream().filter(part -> !part.isNumber()).toList();
    Map<Day.Order, LocalDate> readings = new EnumMap<>(Day.Order.class);
    if (words.size() == 1 && numbers.size() == 2) {
      String month = Integer.toString(words.get(0).month());
      put(Day.Order.DMY, numbers.get(1), month, numbers.get(0), readings);
      put(Day.Order.MDY, numbers.get(1), month, numbers.get(0), readings);
      put(Day.Order.YMD, numbers.get(0), month, numbers.get(1), readings);
    } else if (words.isEmpty() && numbers.size() == 3) {
      read(numbers.get(0), numbers.get(1), numbers.get(2), readings);
      if (numbers.get(0).length() == 4) {
        put(Day.Order.YDM, numbers.get(0), numbers.get(2), numbers.get(1), readings);
      }
    } else if (words.isEmpty() && numbers.size() == 1 && numbers.get(0).length() == 8) {
      String all = numbers.get(0);
      read(all.substring(0, 2), all.substring(2, 4), all.substring(4), readings);
      read(all.substring(0, 4), all.substring(4, 6), all.substring(6), readings);
    }
    boolean shortYear = numbers.stream().allMatch(number -> number.length() <= 2);
    return readings.isEmpty() ? null : new Day(printed, readings, shortYear);
  }

  private static void read(String a, String b, String c, Map<Day.Order, LocalDate> readings) {
    put(Day.Order.DMY, c, b, a, readings);
    put(Day.Order.MDY, c, a, b, readings);
    put(Day.Order.YMD, a, b, c, readings);
  }

  private static void put(
      Day.Order order, String year, String month, String day, Map<Day.Order, LocalDate> readings) {
    if ((year.length() != 2 && year.length() != 4) || month.length() > 2 || day.length() > 2) {
      return;
    }
    int number = Integer.parseInt(year);
    int y = year.length() == 4 ? number : number + (number < 70 ? 2000 : 1900);
    int m = Integer.parseInt(month);
    int d = Integer.parseInt(day);
    if (y >= 1000 && y < 2200 && m >= 1 && m <= 12 && YearMonth.of(y, m).isValidDay(d)) {
      readings.put(order, LocalDate.of(y, m, d));
    }
  }
}
