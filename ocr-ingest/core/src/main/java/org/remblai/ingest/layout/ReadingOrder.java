package org.remblai.ingest.layout;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The order that the boxes suggest: a line comes after the one just above it, and columns are read
 * in turn. It replaces the file's only if it saves a good part of the jumps from place to place. An
 * engine that follows a newspaper's articles also jumps, but so would any order of such a page.
 */
final class ReadingOrder {
  private static final double MOST_JUMPS_LEFT = 0.6;

  private final FragmentIndex index;
  private final Map<Fragment, LayoutUnit> unitOf = new HashMap<>();
  private List<LayoutUnit> units;

  private ReadingOrder(FragmentIndex index, List<LayoutUnit> units) {
    this.index = index;
    this.units = units;
    units.forEach(unit -> unit.fragments.forEach(line -> unitOf.put(line, unit)));
  }

  static List<LayoutUnit> of(
      FragmentIndex index,
      List<SourceLine> unplaced,
      List<AlignedTable> tables,
      List<Facing> facings) {
    List<Facing> columns =
        facings.stream().filter(facing -> facing.kind == Facing.Kind.COLUMNS).toList();
    Set<Fragment> parted = new HashSet<>();
    for (Facing facing : columns) {
      // A single line across may be a title with a wide space in it.
      if (facing.pairs.stream().filter(pair -> pair.left().sharesLineWith(pair.right())).count()
          > 1) {
        Set<Fragment> body = new HashSet<>(index.between(facing.edge(true), facing.edge(false)));
        facing.left.lines().stream().filter(body::contains).forEach(parted::add);
      }
    }
    List<LayoutUnit> listed = LayoutUnit.of(index, unplaced, tables, Set.of());
    List<LayoutUnit> cut =
        parted.isEmpty() ? listed : LayoutUnit.of(index, unplaced, tables, parted);
    ReadingOrder order = new ReadingOrder(index, cut);
    order.pullFromAbove();
    columns.forEach(order::readInTurn);
    int before = jumps(cut);
    int after = jumps(order.units);
    // More jumps than the columns account for mean that they were not all found.
    boolean resolved = after <= jumps(listed) + 2 * columns.size();
    boolean twoColumns = columns.size() == 1 && after <= Math.min(before, 1);
    List<LayoutUnit> chosen =
        (resolved && after <= MOST_JUMPS_LEFT * before) || twoColumns ? order.units : listed;
    return columns.isEmpty() ? chosen : withHeadAndFoot(chosen, index.all());
  }

  /** A title or a page number that stands clear above or below all columns is in none of them. */
  private static List<LayoutUnit> withHeadAndFoot(List<LayoutUnit> units, List<Fragment> fromTop) {
    Fragment head = standingClear(fromTop.get(0), fromTop.get(1));
    Fragment foot = standingClear(fromTop.get(fromTop.size() - 1), fromTop.get(fromTop.size() - 2));
    List<LayoutUnit> placed = units.stream().filter(unit -> !unit.fragments.isEmpty()).toList();
    List<LayoutUnit> ordered = new ArrayList<>(units);
    for (LayoutUnit unit :
        placed.subList(Math.min(1, placed.size()), Math.max(1, placed.size() - 1))) {
      if (unit.fragments.size() == 1 && (unit.first() == head || unit.first() == foot)) {
        ordered.remove(unit);
        ordered.add(
            unit.first() == head
                ? ordered.indexOf(placed.get(0))
                : ordered.indexOf(placed.get(placed.size() - 1)) + 1,
            unit);
      }
    }
    return ordered;
  }

  private static @Nullable Fragment standingClear(Fragment outermost, Fragment next) {
    return Math.abs(outermost.middle - next.middle) > 2.5 * next.height ? outermost : null;
  }

  private static int jumps(List<LayoutUnit> units) {
    int jumps = 0;
    LayoutUnit before = null;
    for (LayoutUnit unit : units) {
      if (!unit.fragments.isEmpty()) {
        jumps += before == null || before.leadsTo(unit) ? 0 : 1;
        before = unit;
      }
    }
    return jumps;
  }

  private void pullFromAbove() {
    Set<LayoutUnit> ordered = new LinkedHashSet<>();
    for (LayoutUnit unit : units) {
      Deque<LayoutUnit> waiting = new ArrayDeque<>();
      Set<LayoutUnit> seen = new HashSet<>();
      for (LayoutUnit at = unit;
          at != null && !ordered.contains(at) && seen.add(at);
          at = above(at)) {
        waiting.push(at);
      }
      ordered.addAll(waiting);
    }
    units = new ArrayList<>(ordered);
  }

  private @Nullable LayoutUnit above(LayoutUnit unit) {
    if (unit.fragments.isEmpty()) {
      return null;
    }
    Fragment line = unit.lead();
    List<Fragment> higher =
        index.between(line.middle - 8 * line.height, line.middle - 0.6 * line.height);
    for (int i = higher.size() - 1; i >= 0; i--) {
      Fragment other = higher.get(i);
      if (other.overlap(line.left, line.right) > 0.5 * Math.min(other.width(), line.width())) {
        return unitOf.get(other);
      }
    }
    return null;
  }

  /** Gathers what stands beside a gutter where the first of it is, the left side first. */
  private void readInTurn(Facing facing) {
    double from = facing.band.get(0).left.start();
    double to = facing.band.get(facing.band.size() - 1).right.end();
    Map<LayoutUnit, Boolean> onRight = new HashMap<>();
    for (Fragment line : index.between(facing.edge(true), facing.edge(false))) {
      LayoutUnit unit = unitOf.get(line);
      if (unit != null && line.overlap(from, to) > 0) {
        onRight.put(unit, unit.first().left >= facing.gutter.right);
      }
    }
    List<LayoutUnit> listed = units.stream().filter(onRight::containsKey).toList();
    List<LayoutUnit> inTurn =
        listed.stream()
            .sorted(Comparator.comparing(unit -> onRight.getOrDefault(unit, false)))
            .toList();
    if (!inTurn.equals(listed)) {
      int at = units.indexOf(listed.get(0));
      units.removeIf(onRight::containsKey);
      units.addAll(at, inTurn);
    }
  }
}
