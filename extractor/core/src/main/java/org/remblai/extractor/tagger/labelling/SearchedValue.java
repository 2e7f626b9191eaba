package org.remblai.extractor.tagger.labelling;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.common.field.Field;
import org.remblai.common.passage.Range;
import org.remblai.common.schema.Shape;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Day;
import org.remblai.common.value.Printed;
import org.remblai.extractor.tagger.rule.DayOrder;
import org.remblai.extractor.tagger.token.Tokens;

/** A value of the truth, ready to be looked for under its field's rules. */
final class SearchedValue {
  private static final int LONGEST_REWRITTEN = 12;

  final TrueValue wanted;
  final AlignedText spelt;
  private final Field field;
  private final @Nullable LocalDate day;

  SearchedValue(TrueValue wanted, Field field, boolean isDay) {
    day = isDay ? wanted.day().orElse(null) : null;
    this.wanted = wanted;
    this.field = field;
    spelt = new AlignedText(wanted.text(), field.join());
  }

  boolean isDay() {
    return day != null;
  }

  /** Whether the page should spell it as the truth does. */
  boolean isSpelt() {
    return !isDay() && field.type().kind() != Shape.Kind.NUMBER;
  }

  int length() {
    return spelt.length();
  }

  /**
   * Where it may be printed within a window: with at most so many edits, as the same day or amount,
   * or so that the rules give it.
   */
  List<Match> matches(Search search, Range window, double most) {
    if (window.length() <= 0) {
      return List.of();
    }
    if (day != null) {
      return days(search, window, day);
    }
    if (field.type().kind() == Shape.Kind.NUMBER) {
      // An amount that is nearly the same is another amount.
      List<Match> amounts = amounts(search, window);
      return amounts.isEmpty() && (field.rewrites() || wanted.repeats())
          ? readings(search, window)
          : amounts;
    }
    List<Match> matches = search.matches(spelt, window, wanted.repeats() ? most / 2 : most);
    if ((field.rewrites() || wanted.repeats())
        && matches.stream().noneMatch(match -> match.cost() == 0)) {
      matches.addAll(readings(search, window));
    }
    return matches;
  }

  /**
   * An invoice of 08/07 that is due on 07/08 has two dates that fit: only those of one order count.
   */
  private static List<Match> days(Search search, Range window, LocalDate day) {
    Tokens tokens = search.tokens();
    List<Match> matches = new ArrayList<>();
    Set<Day.Order> orders = EnumSet.allOf(Day.Order.class);
    for (Printed<Day> printed : tokens.days()) {
      Range run = tokens.run(printed.range());
      List<Day.Order> fitting = DayOrder.orders(printed.value(), day);
      if (run.length() > 0
          && window.contains(run)
          && search.isFree(run)
          && !Collections.disjoint(orders, fitting)) {
        orders.retainAll(fitting);
        matches.add(new Match(List.of(run), 0));
      }
    }
    return matches;
  }

  private List<Match> amounts(Search search, Range window) {
    Tokens tokens = search.tokens();
    Range characters = tokens.characters(window);
    int shift = characters.from();
    return Amount.findAllReadings(tokens.passage().part(characters).withGaps()).stream()
        .map(Printed::range)
        .map(amount -> new Range(tokens.at(shift + amount.from()), tokens.at(shift + amount.to())))
        .filter(run -> search.isFree(run) && gives(tokens, run))
        .map(run -> new Match(List.of(run), 0))
        .toList();
  }

  /** The shortest runs that the rewriting rules turn into the value, and its ditto marks. */
  private List<Match> readings(Search search, Range window) {
    List<Match> readings = new ArrayList<>();
    int floor = window.from();
    for (int to = floor + 1; to <= window.to(); to++) {
      for (int from = to - 1;
          from >= Math.max(floor, to - LONGEST_REWRITTEN) && !search.claimed().get(from);
          from--) {
        if (gives(search.tokens(), new Range(from, to))) {
          readings.add(new Match(List.of(new Range(from, to)), 0));
          floor = to;
        }
      }
    }
    return readings;
  }

  private boolean gives(Tokens tokens, Range run) {
    return field
        .value(tokens.passage(), List.of(tokens.characters(run)))
        .filter(value -> (wanted.repeats() && field.isDitto(value)) || same(field.rewritten(value)))
        .isPresent();
  }

  private boolean same(JsonNode read) {
    return (read.isNumber() && wanted.value().isNumber())
        ? read.decimalValue().compareTo(wanted.value().decimalValue()) == 0
        : read.asText().equals(wanted.text());
  }
}
