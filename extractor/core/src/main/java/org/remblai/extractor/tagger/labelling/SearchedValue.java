package org.remblai.extractor.tagger.labelling;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.remblai.common.field.Field;
import org.remblai.common.passage.Range;
import org.remblai.common.schema.Shape;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Printed;
import org.remblai.extractor.tagger.Tokens;

/** A value of the truth, ready to be looked for under its field's rules. */
final class SearchedValue {
  private static final int LONGEST_REWRITTEN = 12;

  final TrueValue wanted;
  final AlignedText spelt;
  private final Field field;

  SearchedValue(TrueValue wanted, Field field) {
    this.wanted = wanted;
    this.field = field;
    spelt = new AlignedText(wanted.text(), field.join());
  }

  int length() {
    return spelt.length();
  }

  /**
   * Where it may be printed within a window: with at most so many edits, or so that the rules give
   * it.
   */
  List<Match> matches(Search search, Range window, double most) {
    if (window.length() <= 0) {
      return List.of();
    }
    List<Match> amounts =
        field.type().kind() == Shape.Kind.NUMBER ? amounts(search, window) : List.of();
    if (!amounts.isEmpty()) {
      return amounts;
    }
    List<Match> matches = search.matches(spelt, window, wanted.repeats() ? most / 2 : most);
    if ((field.rewrites() || wanted.repeats())
        && matches.stream().noneMatch(match -> match.cost() == 0)) {
      matches.addAll(readings(search, window));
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
        .filter(run -> search.claimed().get(run.from(), run.to()).isEmpty() && gives(tokens, run))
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
