package org.remblai.extractor.tagger.labelling;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.remblai.common.passage.Range;

/** The places of one record's values. A value prefers few edits, then to be near the others. */
final class RecordPlaces {
  /** A shorter value could be anywhere, so it waits until every record has its ground. */
  private static final int TELLING = 5;

  /** These are in edits, and small enough to do little more than settle ties. */
  private static final double EACH_LETTER_AWAY = 0.04;

  private static final double OUT_OF_ORDER = 0.4;
  private static final double ON_ANOTHER_LINE = 0.3;
  private static final double FARTHEST_IN_ORDER = 0.85;

  private final Search search;
  private final List<SearchedValue> targets;
  private final NavigableMap<Integer, Match> matches = new TreeMap<>();
  private double gain;

  /** Places a record's telling values within a window, the longest first. It claims nothing. */
  RecordPlaces(Search search, List<SearchedValue> targets, Range window) {
    this.search = search;
    this.targets = targets;
    List<Integer> longestFirst =
        IntStream.range(0, targets.size())
            .boxed()
            .filter(index -> !targets.get(index).wanted.repeats())
            .sorted(Comparator.comparingInt(index -> -targets.get(index).length()))
            .toList();
    for (int index : longestFirst) {
      if (index == longestFirst.get(0) || targets.get(index).length() >= TELLING) {
        Range ground = matches.isEmpty() ? window : ground();
        place(
            index,
            new Range(Math.max(window.from(), ground.from()), Math.min(window.to(), ground.to())));
      }
    }
    matches
        .values()
        .forEach(
            match -> match.runs().forEach(run -> search.claimed().clear(run.from(), run.to())));
  }

  boolean isEmpty() {
    return matches.isEmpty();
  }

  /** How much of the record was found, and how well. It favours the longer of two whole records. */
  double merit() {
    return gain / (10 + targets.stream().mapToInt(SearchedValue::length).sum());
  }

  Range hull() {
    return new Range(
        matches.values().stream().mapToInt(match -> match.hull().from()).min().orElseThrow(),
        matches.values().stream().mapToInt(match -> match.hull().to()).max().orElseThrow());
  }

  /**
   * Places the other values anywhere between the neighbouring records, and claims all it covers.
   */
  void complete() {
    Range held = hull();
    search.claimed().clear(held.from(), held.to());
    matches.values().forEach(this::claim);
    Range ground = ground();
    for (int index = 0; index < targets.size(); index++) {
      if (!matches.containsKey(index)) {
        place(index, ground);
      }
    }
    search.claimed().set(hull().from(), hull().to());
  }

  Map<TrueValue, Match> placed() {
    Map<TrueValue, Match> placed = new LinkedHashMap<>();
    matches.forEach((index, match) -> placed.put(targets.get(index).wanted, match));
    return placed;
  }

  /** The record's hull, widened up to what other records have claimed. */
  private Range ground() {
    Range hull = hull();
    int next = search.claimed().nextSetBit(hull.to());
    return new Range(
        search.claimed().previousSetBit(hull.from() - 1) + 1,
        next < 0 ? search.tokens().size() : next);
  }

  private void place(int index, Range window) {
    SearchedValue target = targets.get(index);
    double most = 0.35 * target.length() + 0.7;
    Match best = null;
    double least = most + 0.8;
    for (Match match : target.matches(search, window, most)) {
      double cost = match.cost() + remoteness(index, match);
      if (cost < least) {
        least = cost;
        best = match;
      }
    }
    if (best != null) {
      matches.put(index, best);
      gain += target.length() - 2 * least;
      claim(best);
    }
  }

  /** How ill a match sits with the placed value that is nearest in the schema's order. */
  private double remoteness(int index, Match match) {
    Map.Entry<Integer, Match> lower = matches.lowerEntry(index);
    Map.Entry<Integer, Match> higher = matches.higherEntry(index);
    Map.Entry<Integer, Match> nearest =
        lower == null || (higher != null && higher.getKey() - index < index - lower.getKey())
            ? higher
            : lower;
    if (nearest == null) {
      return 0;
    }
    Range own = match.first();
    Range other = nearest.getValue().first();
    boolean follows = own.from() > other.from();
    int from = follows ? other.to() : own.to();
    int to = follows ? own.from() : other.from();
    boolean inOrder = follows == (index > nearest.getKey());
    int between = 0;
    for (int i = 0; i < targets.size(); i++) {
      boolean mayIntervene =
          inOrder ? (i - index) * (i - nearest.getKey()) < 0 : i != index && i != nearest.getKey();
      between += mayIntervene ? targets.get(i).length() + 1 : 0;
    }
    int gap = search.offset(to) - search.offset(from);
    double away =
        EACH_LETTER_AWAY * Math.max(0, gap - between)
            + (search.tokens().line(from - 1) == search.tokens().line(to) ? 0 : ON_ANOTHER_LINE);
    return gap * 1e-4
        + (!inOrder
            ? away + OUT_OF_ORDER
            : follows && match.cost() == 0 ? Math.min(away, FARTHEST_IN_ORDER) : away);
  }

  private void claim(Match match) {
    match.runs().forEach(run -> search.claimed().set(run.from(), run.to()));
  }
}
