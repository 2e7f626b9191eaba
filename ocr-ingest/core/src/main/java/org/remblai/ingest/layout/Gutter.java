package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** An upright strip that several lines leave free, with text on both sides. */
final class Gutter {
  /** More than so many heights of blank paper end a gutter. */
  private static final double LONGEST_BLANK = 6;

  /** Neighbours on either side of a gutter. */
  record Pair(Fragment left, Fragment right) {
    double gap() {
      return right.left - left.right;
    }
  }

  final List<Pair> pairs = new ArrayList<>();
  final double height;
  double left;
  double right;

  /** The middles of the first and the last line beside it. */
  double top;

  double bottom;

  private Gutter(Pair seed, FragmentIndex index) {
    height = Math.min(seed.left().height, seed.right().height);
    left = seed.left().right;
    right = seed.right().left;
    top = seed.left().middle;
    bottom = top;
    // An engine that ended a line has seen a rule, or more than this sees of the gap.
    double narrowest = (seed.left().sharesLineWith(seed.right()) ? 0.7 : 0.15) * height;
    if (right - left >= narrowest) {
      follow(index, seed, 1, narrowest);
      follow(index, seed, -1, narrowest);
      for (Fragment fragment : index.between(top, bottom)) {
        Fragment next = index.rightOf(fragment);
        if (next != null && lies(new Pair(fragment, next))) {
          pairs.add(new Pair(fragment, next));
        }
      }
    }
  }

  /** Narrow gaps are tried first, since a wide one may only be a short line or an empty cell. */
  static List<Gutter> find(FragmentIndex index) {
    List<Pair> seeds = new ArrayList<>();
    for (Fragment fragment : index.all()) {
      Fragment next = index.rightOf(fragment);
      if (next != null) {
        seeds.add(new Pair(fragment, next));
      }
    }
    seeds.sort(Comparator.comparingDouble(Pair::gap));
    List<Gutter> strips = new ArrayList<>();
    Set<Pair> parted = new HashSet<>();
    for (Pair seed : seeds) {
      if (!parted.contains(seed)) {
        Gutter strip = new Gutter(seed, index);
        if (strip.pairs.size() > 1) {
          strips.add(strip);
          parted.addAll(strip.isMoreThanChance() ? strip.pairs : List.of());
        }
      }
    }
    // The ragged end of a column is no gutter, though it too lies between the columns' lines.
    strips.sort(Comparator.comparingDouble(Gutter::strength).reversed());
    parted.clear();
    List<Gutter> gutters = new ArrayList<>();
    for (boolean vouched : List.of(false, true)) {
      List<Gutter> sure = List.copyOf(gutters);
      for (Gutter strip : strips) {
        if (!sure.contains(strip)) {
          strip.pairs.removeAll(parted);
          if (vouched ? sure.stream().anyMatch(strip::runsBeside) : strip.isMoreThanChance()) {
            gutters.add(strip);
            parted.addAll(strip.pairs);
          }
        }
      }
    }
    return gutters;
  }

  /** Its length in lines, above all. Of two strips between the same lines, the wider wins. */
  private double strength() {
    return pairs.size() * Math.pow(Math.min(6, (right - left) / height), 0.25);
  }

  /** A strip that is too short to count by itself does so in a table that is no longer. */
  private boolean runsBeside(Gutter sure) {
    Set<SourceLine> lines = new HashSet<>();
    sure.pairs.forEach(pair -> lines.add(pair.right().source));
    sure.pairs.forEach(pair -> lines.add(pair.left().source));
    long shared =
        pairs.stream()
            .filter(
                pair -> lines.contains(pair.left().source) || lines.contains(pair.right().source))
            .count();
    return shared >= Math.max(2, 0.5 * sure.pairs.size()) && right - left >= 0.9 * height;
  }

  /** Whether it runs between two neighbours. */
  private boolean lies(Pair pair) {
    return pair.left().right <= left && right <= pair.right().left;
  }

  /** Goes down or up, narrowing the strip, until a line crosses it or the text ends. */
  private void follow(FragmentIndex index, Pair seed, int step, double narrowest) {
    List<Fragment> all = index.all();
    double from = seed.left().left - 3 * height;
    double to = seed.right().right + 3 * height;
    double reached = seed.left().middle;
    double before = reached;
    for (int i = index.firstFrom(reached) + Math.min(step, 0);
        i >= 0 && i < all.size();
        i += step) {
      Fragment line = all.get(i);
      if (Math.abs(line.middle - reached) > LONGEST_BLANK * height) {
        break;
      }
      if (line.overlap(left, right) > 0) {
        boolean onRight = line.left - left > right - line.right;
        if (Math.max(line.left - left, right - line.right) < narrowest) {
          reached = Math.abs(line.middle - reached) < 0.5 * height ? before : reached;
          break;
        }
        left = onRight ? left : line.right;
        right = onRight ? line.left : right;
      }
      if (line.overlap(from, to) > 0) {
        before = Math.abs(line.middle - reached) < 0.5 * height ? before : reached;
        reached = line.middle;
        from = line.right > left - 4 * height ? Math.min(from, line.left) : from;
        to = line.left < right + 4 * height ? Math.max(to, line.right) : to;
      }
    }
    top = Math.min(top, reached - 0.4 * height);
    bottom = Math.max(bottom, reached + 0.4 * height);
  }

  /** The spaces of justified text also fall one under another, but for a few lines, and ragged. */
  private boolean isMoreThanChance() {
    int rows = pairs.size();
    if (rows < 2) {
      return false;
    }
    long cut = pairs.stream().filter(pair -> !pair.left().sharesLineWith(pair.right())).count();
    long flush =
        Math.max(
            Math.max(aligned(pair -> pair.right().left), aligned(pair -> pair.right().right)),
            aligned(pair -> (pair.right().left + pair.right().right) / 2));
    boolean numbers =
        pairs.stream()
            .allMatch(
                pair -> pair.left().isFigure() || pair.left().isLabel() || pair.right().isFigure());
    boolean wide = right - left >= 3 * height;
    return rows >= 8
        || (rows >= 4 && (wide || (2 * cut > rows && flush >= 3)))
        || (rows >= 3 && right - left >= 1.8 * height && flush >= 3)
        || (rows == 4 && right - left >= 1.2 * height && flush == 4)
        || (rows >= 5 && flush >= 0.8 * rows)
        || ((wide || numbers) && flush >= 2)
        || (wide && numbers);
  }

  /** The most pairs that agree in a measure. */
  private long aligned(ToDoubleFunction<Pair> measure) {
    double[] values = pairs.stream().mapToDouble(measure).sorted().toArray();
    int most = 0;
    for (int from = 0, to = 0; to < values.length; to++) {
      while (values[to] - values[from] > 0.3 * height) {
        from++;
      }
      most = Math.max(most, to - from + 1);
    }
    return most;
  }
}
