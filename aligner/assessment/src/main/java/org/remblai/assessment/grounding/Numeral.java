package org.remblai.assessment.grounding;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;

/**
 * A number that an entry prints, at one place or several.
 *
 * @param places each with the abbreviation or the marks that introduce it
 */
record Numeral(List<Numeral.Place> places) {
  private static final Pattern RUN = Pattern.compile("[,;.]?\\s+|[,;]");

  /** A word this short, such as "p." or "no", is taken to introduce the number after it. */
  private static final int ABBREVIATION = 2;

  record Place(Range range, String introduction) {}

  private record Key(int entry, String digits) {}

  /** Of these runs of digits, those from the first entry on. A list shares its introduction. */
  static List<Numeral> of(Spread spread, List<Range> entries, List<Range> runs) {
    String text = spread.text();
    BitSet aside = new BitSet();
    spread.rows().stream()
        .filter(Spread.Row::aside)
        .forEach(row -> aside.set(row.range().from(), row.range().to()));
    Map<Key, Numeral> distinct = new LinkedHashMap<>();
    Matcher between = RUN.matcher(text);
    Place previous = null;
    int entry = 0;
    for (Range run : runs) {
      while (entry < entries.size() && entries.get(entry).from() <= run.from()) {
        entry++;
      }
      if (entry > 0 && !aside.get(run.from())) {
        previous =
            new Place(
                run,
                previous != null
                        && !previous.introduction().isEmpty()
                        && between.region(previous.range().to(), run.from()).matches()
                    ? previous.introduction()
                    : introduction(text, run.from()));
        distinct
            .computeIfAbsent(
                new Key(entry, run.of(text)), unused -> new Numeral(new ArrayList<>(1)))
            .places()
            .add(previous);
      }
    }
    return List.copyOf(distinct.values());
  }

  /** The abbreviation before a number, or else the marks before it. */
  private static String introduction(String text, int number) {
    int marks = number;
    while (marks > 0 && !Character.isLetterOrDigit(text.charAt(marks - 1))) {
      marks--;
    }
    int word = marks;
    while (word > 0 && Character.isLetter(text.charAt(word - 1))) {
      word--;
    }
    String between = text.substring(marks, number).strip();
    boolean abbreviation = marks > word && marks - word <= (between.isEmpty() ? 1 : ABBREVIATION);
    return abbreviation ? text.substring(word, marks).toLowerCase(Locale.ROOT) : between;
  }
}
