package org.remblai.extractor.tagger.rule;

import static java.util.Objects.requireNonNull;
import static org.remblai.extractor.tagger.crf.Hashes.mix;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Range;
import org.remblai.extractor.tagger.crf.Ranker;
import org.remblai.extractor.tagger.token.Tokens;

/**
 * How the items of a nested list are printed: which fields an item has, and where one item ends and
 * the next begins. It finds the likeliest way to group an entry's values, and may leave a doubtful
 * one out, so that a stray value never moves its neighbours on to the wrong items.
 *
 * @param presence for each field, the share of items that have it
 * @param boundary whether two values in a row are of one item, by their fields, their order and
 *     what stands between them
 */
public record ItemOrder(Map<String, Double> presence, Ranker boundary) {
  /** At most this many values in a row are left out. */
  private static final int MOST_LEFT_OUT = 4;

  private static final double KEPT = 0.5;
  private static final int BEAM = 16;
  private static final double SUREST = 0.999;

  /**
   * A value within a list.
   *
   * @param single whether an item holds its field only once
   * @param run its first tokens
   */
  public record Value(String field, boolean single, Range run, double probability) {}

  /** The true items of one list. */
  public record Example(Tokens tokens, List<List<Value>> items) {}

  /** The values kept so far, as a chain from the last; {@code held} are the open item's fields. */
  private record Grouping(
      @Nullable Grouping before, int last, boolean opens, Set<String> held, double score) {}

  public ItemOrder {
    presence = Map.copyOf(presence);
    requireNonNull(boundary);
  }

  public static ItemOrder learn(Collection<String> fields, List<Example> examples, long seed) {
    List<List<Value>> items = examples.stream().flatMap(list -> list.items().stream()).toList();
    Map<String, Double> presence = new HashMap<>();
    for (String field : fields) {
      long having =
          items.stream()
              .filter(item -> item.stream().anyMatch(value -> value.field().equals(field)))
              .count();
      presence.put(field, (having + 0.5) / (items.size() + 1));
    }
    List<Ranker.Example> choices = new ArrayList<>();
    for (Example list : examples) {
      Map<Value, Integer> itemOf =
          new TreeMap<>(Comparator.comparingInt(value -> value.run().from()));
      for (int item = 0; item < list.items().size(); item++) {
        for (Value value : list.items().get(item)) {
          itemOf.put(value, item);
        }
      }
      List<Map.Entry<Value, Integer>> printed = List.copyOf(itemOf.entrySet());
      for (int i = 1; i < printed.size(); i++) {
        boolean same = printed.get(i - 1).getValue().equals(printed.get(i).getValue());
        choices.add(
            new Ranker.Example(
                options(list.tokens(), printed.get(i - 1).getKey(), printed.get(i).getKey()),
                Set.of(same ? 0 : 1)));
      }
    }
    return new ItemOrder(presence, Ranker.fit(choices, KEPT, seed));
  }

  /** The items that some values make, in their order, each as the numbers of its values. */
  public List<List<Integer>> group(Tokens tokens, List<Value> values) {
    List<Grouping> beam = List.of(new Grouping(null, -1, false, Set.of(), 0));
    for (int i = 0; i < values.size(); i++) {
      beam = advance(tokens, values, i, beam);
    }
    Deque<List<Integer>> items = new ArrayDeque<>();
    List<Integer> item = new ArrayList<>();
    for (Grouping step = Collections.max(beam, Comparator.comparingDouble(this::closed));
        step != null && step.last() >= 0;
        step = step.before()) {
      item.add(0, step.last());
      if (step.opens()) {
        items.addFirst(item);
        item = new ArrayList<>();
      }
    }
    return List.copyOf(items);
  }

  /** The next value joins the open item, opens another, or is left out. */
  private List<Grouping> advance(Tokens tokens, List<Value> values, int next, List<Grouping> beam) {
    Value value = values.get(next);
    double probability = Math.max(0.5, Math.min(SUREST, value.probability()));
    Map<Integer, double[]> boundaries = new HashMap<>();
    List<Grouping> ways = new ArrayList<>();
    for (Grouping way : beam) {
      double[] odds =
          boundaries.computeIfAbsent(
              way.last(),
              last ->
                  last < 0
                      ? new double[] {0, 1}
                      : boundary.probabilities(options(tokens, values.get(last), value)));
      ways.add(
          new Grouping(
              way,
              next,
              true,
              Set.of(value.field()),
              closed(way) + Math.log(probability * odds[1])));
      if (way.last() >= 0 && !(value.single() && way.held().contains(value.field()))) {
        Set<String> held = new HashSet<>(way.held());
        held.add(value.field());
        ways.add(
            new Grouping(way, next, false, held, way.score() + Math.log(probability * odds[0])));
      }
      if (next - way.last() <= MOST_LEFT_OUT) {
        ways.add(
            new Grouping(
                way.before(),
                way.last(),
                way.opens(),
                way.held(),
                way.score() + Math.log(1 - probability)));
      }
    }
    ways.sort(Comparator.comparingDouble(way -> -way.score()));
    Set<Map.Entry<Integer, Set<String>>> seen = new HashSet<>();
    ways.removeIf(way -> seen.size() >= BEAM || !seen.add(Map.entry(way.last(), way.held())));
    return ways;
  }

  /** Its score once its open item is complete. An item of the usual fields costs nothing. */
  private double closed(Grouping way) {
    double score = way.score();
    for (String field : way.last() < 0 ? Set.<String>of() : new TreeSet<>(presence.keySet())) {
      double share = presence.getOrDefault(field, 0.5);
      score +=
          Math.log((way.held().contains(field) ? share : 1 - share) / Math.max(share, 1 - share));
    }
    return score;
  }

  /** The features of staying in an item, which has none of its own, and of opening the next. */
  private static List<long[]> options(Tokens tokens, Value before, Value after) {
    long one = before.field().hashCode();
    long other = after.field().hashCode();
    int sameLine = tokens.line(before.run().to() - 1) == tokens.line(after.run().from()) ? 1 : 0;
    int opensLine = after.run().from() == tokens.first(tokens.line(after.run().from())) ? 1 : 0;
    Range between =
        new Range(before.run().to(), Math.min(after.run().from(), before.run().to() + 2));
    return List.of(
        new long[0],
        new long[] {
          mix(1, one, other),
          mix(2, mix(one, other), sameLine),
          mix(3, sameLine),
          mix(4, other, opensLine),
          mix(5, one, sameLine),
          mix(6, mix(one, other), tokens.text(between).hashCode())
        });
  }
}
