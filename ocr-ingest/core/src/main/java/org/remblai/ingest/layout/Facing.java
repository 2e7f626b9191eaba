package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.remblai.ingest.layout.Gutter.Pair;

/** The text on the two sides of a gutter, and whether it is read down or across. */
final class Facing {
  enum Kind {
    /** One side is read after the other. */
    COLUMNS,
    /** Neighbours belong to one row. */
    TABLE,
    /** The boxes do not tell, so the file's order stands. */
    UNSURE
  }

  final Gutter gutter;
  final List<Pair> pairs;

  /** Those of the pairs that are level. */
  final List<Pair> rows;

  final Side left;
  final Side right;
  Kind kind;

  /** The facings beside this one, from left to right and with itself, which share their sides. */
  List<Facing> band = List.of(this);

  private Facing(Gutter gutter, List<Pair> pairs, FragmentIndex lines) {
    this.gutter = gutter;
    this.pairs = pairs;
    rows = pairs.stream().filter(pair -> pair.left().isLevelWith(pair.right())).toList();
    // A pair that spans an empty cell or a blank line reaches into a further column.
    double from =
        Fragment.quantile(pairs.stream().map(Pair::left).toList(), 0.6, line -> line.left);
    double to =
        Fragment.quantile(pairs.stream().map(Pair::right).toList(), 0.4, line -> line.right);
    List<Fragment> beside = lines.between(gutter.top, gutter.bottom);
    left =
        new Side(
            beside.stream()
                .filter(line -> line.right <= gutter.left && line.right >= from)
                .toList());
    right =
        new Side(
            beside.stream().filter(line -> line.left >= gutter.right && line.left <= to).toList());
    kind = left.lines().isEmpty() || right.lines().isEmpty() ? Kind.UNSURE : byContent();
  }

  static List<Facing> of(List<Gutter> gutters, FragmentIndex lines) {
    Map<Fragment, Fragment> lineOf = new HashMap<>();
    lines.all().forEach(line -> line.parts.forEach(part -> lineOf.put(part, line)));
    List<Facing> facings = new ArrayList<>();
    for (Gutter gutter : gutters) {
      List<Pair> pairs =
          gutter.pairs.stream()
              .map(
                  pair ->
                      new Pair(
                          lineOf.getOrDefault(pair.left(), pair.left()),
                          lineOf.getOrDefault(pair.right(), pair.right())))
              .toList();
      facings.add(new Facing(gutter, pairs, lines));
    }
    facings.removeIf(facing -> facing.left.lines().isEmpty() || facing.right.lines().isEmpty());
    facings.sort(Comparator.comparingDouble(facing -> facing.gutter.left));
    Set<Facing> banded = new HashSet<>();
    for (Facing first : facings) {
      List<Facing> band = new ArrayList<>();
      for (Facing next : facings) {
        if ((band.isEmpty() ? next == first : band.get(band.size() - 1).adjoins(next))
            && banded.add(next)) {
          band.add(next);
          next.band = band;
        }
      }
      reconsider(band);
    }
    return facings;
  }

  /** Whether a line lies in another column of the page than a point level with it. */
  boolean parts(Fragment line, double x) {
    return kind == Kind.COLUMNS
        && gutter.top <= line.middle
        && line.middle <= gutter.bottom
        && (line.left < gutter.left) != (x < gutter.left);
  }

  /**
   * The middles of the first and the last line of its columns. A running head or a footer, which
   * stands apart from them, is left out.
   */
  double edge(boolean top) {
    double sign = top ? 1 : -1;
    double[] depths =
        Stream.concat(left.lines().stream(), right.lines().stream())
            .mapToDouble(line -> sign * line.middle)
            .sorted()
            .toArray();
    double second =
        Arrays.stream(depths)
            .filter(depth -> depth - depths[0] > 0.5 * gutter.height)
            .findFirst()
            .orElse(depths[0]);
    double pitch =
        (depths[depths.length - 1] - depths[0])
            / Math.max(left.lines().size(), right.lines().size());
    boolean apart = second - depths[0] > Math.max(2.8 * gutter.height, 1.7 * pitch);
    return sign * ((apart ? second : depths[0]) - 0.4 * gutter.height);
  }

  /** Whether the file has most rows on one line. */
  boolean isReadAcross() {
    return 2 * pairs.stream().filter(pair -> pair.left().sharesLineWith(pair.right())).count()
        > pairs.size();
  }

  /** Numbers in the margin of a list, which are no column of their own. */
  boolean isMarginalNumbers() {
    return left.isFigures()
        && !right.isFigures()
        && gutter.right - gutter.left < 2.5 * gutter.height
        && Fragment.median(left.lines(), Fragment::wordCount) <= 1;
  }

  private boolean adjoins(Facing next) {
    if (next.gutter.left <= gutter.right
        || next.gutter.top > gutter.bottom
        || next.gutter.bottom < gutter.top) {
      return false;
    }
    Set<Fragment> shared = new HashSet<>(right.lines());
    shared.retainAll(new HashSet<>(next.left.lines()));
    return 2 * shared.size() > Math.max(right.lines().size(), next.left.lines().size());
  }

  private boolean isInStep() {
    return rows.size() >= Math.max(2, 0.75 * Math.min(left.lines().size(), right.lines().size()));
  }

  private Kind byContent() {
    if (left.isFigures() || right.isFigures() || left.isLabels()) {
      // The numbers of verses, and references in a margin, stand beside the middle of sentences.
      boolean counting =
          (left.isFigures() && right.isRunningText() && !rowsOpen(false))
              || (left.isRunningText() && !isReadAcross() && 4 * rows.size() < left.lines().size());
      return isInStep() && !counting && (isReadAcross() || !(left.isRule() || right.isRule()))
          ? Kind.TABLE
          : Kind.UNSURE;
    }
    if (isInStep() && 2 * left.share(Fragment::hasLeader) > 1) {
      return Kind.TABLE;
    }
    double ratio = left.measure() / right.measure();
    boolean sameMeasure = ratio > 0.7 && ratio < 1 / 0.7;
    boolean running = left.isRunningText() || right.isRunningText();
    boolean several = Math.min(left.lines().size(), right.lines().size()) >= 3;
    if (!isInStep()) {
      boolean wordy =
          Stream.of(left, right)
              .allMatch(
                  side ->
                      side.lines().size() >= 4 && side.share(line -> line.wordCount() > 1) > 0.7);
      return several && (!isReadAcross() || (sameMeasure && wordy) || left.isSortedInto(right))
          ? Kind.COLUMNS
          : Kind.UNSURE;
    }
    if ((running && sameMeasure && !(rowsOpen(true) && rowsOpen(false)))
        || left.isSortedInto(right)
        || (left.resembles(right) && left.isEntries() && right.isEntries())) {
      return Kind.COLUMNS;
    }
    if (running
        && !(left.isRunningText() && rowsOpen(true))
        && !(right.isRunningText() && rowsOpen(false))) {
      return Kind.UNSURE;
    }
    // The last column of a list may be short, but the rows of a table go all the way down.
    double spanned = rows.get(rows.size() - 1).left().middle - rows.get(0).left().middle;
    boolean throughout = spanned >= 0.5 * Math.max(left.extent(), right.extent());
    return isReadAcross() || (throughout && several && !left.resembles(right))
        ? Kind.TABLE
        : Kind.UNSURE;
  }

  /** Whether, on one side, the lines that have a neighbour begin something. */
  private boolean rowsOpen(boolean onLeft) {
    return 5
            * rows.stream()
                .filter(row -> (onLeft ? row.left() : row.right()).beginsInLowerCase())
                .count()
        < rows.size();
  }

  /**
   * A list with its numbers that is set in several columns repeats itself across the page, and is
   * parted where it does. Otherwise figures make a table of all that is in step with them.
   */
  private static void reconsider(List<Facing> band) {
    List<Side> sides = new ArrayList<>(band.stream().map(facing -> facing.left).toList());
    if (band.size() < 2) {
      return;
    }
    sides.add(band.get(band.size() - 1).right);
    for (int period = 2; 2 * period <= sides.size(); period++) {
      if (repeats(sides, period, band.get(0).gutter.height)) {
        for (int i = period - 1; i < band.size(); i += period) {
          band.get(i).kind = Kind.COLUMNS;
        }
        return;
      }
    }
    if (band.stream().anyMatch(facing -> facing.kind == Kind.TABLE)) {
      for (Facing facing : band) {
        boolean entries =
            facing.kind == Kind.COLUMNS
                && (facing.left.isRunningText() || facing.right.isRunningText());
        if (facing.isInStep() && !entries) {
          facing.kind = Kind.TABLE;
        }
      }
    }
  }

  private static boolean repeats(List<Side> sides, int period, double height) {
    List<Side> first = sides.subList(0, period);
    if (sides.size() % period != 0
        || first.stream().allMatch(Side::isFigures)
        || first.stream().noneMatch(Side::isFigures)) {
      return false;
    }
    for (int i = period; i < sides.size(); i++) {
      Side side = sides.get(i);
      Side model = sides.get(i % period);
      double offset = side.start() - sides.get(i - i % period).start();
      if (side.isFigures() != model.isFigures()
          || (!side.isFigures() && !side.resembles(model))
          || Math.abs(offset - (model.start() - first.get(0).start())) > 2 * height) {
        return false;
      }
    }
    return true;
  }
}
