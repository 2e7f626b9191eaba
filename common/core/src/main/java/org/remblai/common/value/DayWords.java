package org.remblai.common.value;

import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The words of dates in seven languages of western Europe, as {@link Letters#fold} gives them. */
final class DayWords {
  private static final List<Locale> LANGUAGES =
      Stream.of("en", "fr", "de", "es", "it", "nl", "pt").map(Locale::forLanguageTag).toList();
  private static final List<String> ROMAN =
      List.of("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii");
  private static final Map<String, Integer> MONTHS = months();
  private static final Set<String> FILLERS = fillers();

  static final Set<String> FIRST = Set.of("first", "premier", "primo", "primero", "ier");

  private DayWords() {}

  /** The number of the month that a word names, or 0. */
  static int month(String word) {
    return MONTHS.getOrDefault(word, 0);
  }

  /** The number of the month in 25.IV.1922, or 0. */
  static int romanMonth(String word) {
    return ROMAN.indexOf(word) + 1;
  }

  /** Whether a word adds nothing to a date: an ordinal's ending, an article or a weekday. */
  static boolean isFiller(String word) {
    return FILLERS.contains(word);
  }

  /** Each month's names, and every beginning of three letters or more that only it has. */
  private static Map<String, Integer> months() {
    Map<String, Integer> months =
        new HashMap<>(Map.of("janner", 1, "mrz", 3, "maerz", 3, "mrt", 3));
    for (Locale language : LANGUAGES) {
      for (Month month : Month.values()) {
        String name = Letters.fold(month.getDisplayName(TextStyle.FULL, language));
        for (int length = 3; length <= name.length(); length++) {
          months.merge(name.substring(0, length), month.getValue(), (a, b) -> a.equals(b) ? a : 0);
        }
      }
    }
    return months;
  }

  private static Set<String> fillers() {
    String small =
        "st nd rd th er re e eme o ten ter te le the of de del den dem il am on day feira"
            + " tues thur thurs 年 月 日 년 월 일";
    Set<String> words = new HashSet<>(List.of(small.split(" ", -1)));
    for (DayOfWeek weekday : DayOfWeek.values()) {
      for (Locale language : LANGUAGES) {
        for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
          words.add(Letters.fold(weekday.getDisplayName(style, language)).split("[-.]", -1)[0]);
        }
      }
    }
    return words;
  }
}
