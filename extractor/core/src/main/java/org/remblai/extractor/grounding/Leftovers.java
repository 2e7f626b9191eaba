package org.remblai.extractor.grounding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.remblai.common.measure.Fraction;
import org.remblai.extractor.text.Numerals;
import org.remblai.extractor.text.Range;
import org.remblai.extractor.text.Spread;

/**
 * What is left on a page once every value has claimed its place. A page prints numbers that nobody
 * wants, such as years; one is a likely omission when it is introduced like those that were taken.
 */
final class Leftovers {
  private static final Pattern RUN = Pattern.compile("[,;.]?\\s+|[,;]");

  /** A word this short, such as "p." or "no", is taken to introduce the number after it. */
  private static final int ABBREVIATION = 2;

  private record Numeral(Range range, String introduction, boolean claimed) {}

  private final List<Omission> omissions = new ArrayList<>();
  private final Fraction entries;
  private final Fraction numbers;

  /** {@code scope} is all that the entries cover, and what strays between them. */
  Leftovers(Spread spread, Finder finder, List<Range> cut, Range scope) {
    List<Range> missed = cut.stream().filter(entry -> !finder.isClaimed(entry)).toList();
    missed.forEach(entry -> omissions.add(Omission.of("entry", spread, entry)));
    entries = new Fraction(cut.size() - missed.size(), cut.size());

    int claimed = 0;
    int likely = 0;
    for (List<Numeral> alike : numerals(spread, finder, cut, scope)) {
      int taken = (int) alike.stream().filter(Numeral::claimed).count();
      if (4 * taken >= alike.size()) {
        claimed += taken;
        likely += alike.size();
        alike.stream()
            .filter(
                numeral ->
                    !numeral.claimed() && missed.stream().noneMatch(numeral.range()::overlaps))
            .forEach(numeral -> omissions.add(Omission.of("number", spread, numeral.range())));
      }
    }
    numbers = new Fraction(claimed, likely);
    omissions.sort(
        Comparator.comparing((Omission omission) -> omission.page() != null)
            .thenComparingInt(Omission::start));
  }

  List<Omission> omissions() {
    return omissions;
  }

  Fraction entries() {
    return entries;
  }

  Fraction numbers() {
    return numbers;
  }

  /** The numbers by their introduction. One that its entry prints twice need be taken only once. */
  private static Collection<List<Numeral>> numerals(
      Spread spread, Finder finder, List<Range> cut, Range scope) {
    String text = spread.text();
    List<Range> asides =
        spread.rows().stream().filter(Spread.Row::aside).map(Spread.Row::range).toList();
    Map<String, Numeral> distinct = new LinkedHashMap<>();
    Numeral previous = null;
    int entry = 0;
    for (Matcher digits = Numerals.WHOLE.matcher(text).region(scope.from(), scope.to());
        digits.find(); ) {
      Range range = new Range(digits.start(), digits.end());
      while (entry < cut.size() && cut.get(entry).from() <= range.from()) {
        entry++;
      }
      if (asides.stream().noneMatch(range::overlaps)) {
        String introduction =
            previous != null
                    && !previous.introduction().isEmpty()
                    && RUN.matcher(text).region(previous.range().to(), range.from()).matches()
                ? previous.introduction()
                : introduction(text, range.from());
        previous = new Numeral(range, introduction, finder.isClaimed(range));
        distinct.merge(
            entry + " " + digits.group(),
            previous,
            (held, other) -> held.claimed() || !other.claimed() ? held : other);
      }
    }
    return distinct.values().stream()
        .collect(Collectors.groupingBy(Numeral::introduction))
        .values();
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
    boolean abbreviation = marks - word <= (between.isEmpty() ? 1 : ABBREVIATION);
    return abbreviation ? text.substring(word, marks).toLowerCase(Locale.ROOT) : between;
  }
}
