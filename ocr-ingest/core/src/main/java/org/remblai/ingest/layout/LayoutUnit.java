package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is put in order as one: a line, a table, or a line of the file that has no fragments. */
final class LayoutUnit {
  final SourceLine source;
  final List<Fragment> fragments;
  final @Nullable AlignedTable table;

  private LayoutUnit(SourceLine source, List<Fragment> fragments, @Nullable AlignedTable table) {
    this.source = source;
    this.fragments = fragments;
    this.table = table;
  }

  /**
   * All of a sheet, in the order of its file.
   *
   * @param parted fragments that end a line, though the file's own line goes on
   */
  static List<LayoutUnit> of(
      FragmentIndex index,
      List<SourceLine> unplaced,
      List<AlignedTable> tables,
      Set<Fragment> parted) {
    List<LayoutUnit> units = new ArrayList<>();
    unplaced.forEach(line -> units.add(new LayoutUnit(line, List.of(), null)));
    Set<Fragment> inTables = new HashSet<>();
    for (AlignedTable table : tables) {
      List<Fragment> lines = table.grid().lines();
      units.add(new LayoutUnit(lead(lines).source, lines, table));
      inTables.addAll(lines);
    }
    Map<SourceLine, LayoutUnit> open = new HashMap<>();
    for (Fragment fragment : index.fromLeft()) {
      LayoutUnit unit = open.remove(fragment.pieces.get(0).source());
      if (!inTables.contains(fragment)) {
        if (unit == null) {
          unit = new LayoutUnit(fragment.source, new ArrayList<>(), null);
          units.add(unit);
        }
        unit.fragments.add(fragment);
        for (Fragment.Piece piece :
            parted.contains(fragment) ? List.<Fragment.Piece>of() : fragment.pieces) {
          open.put(piece.source(), unit);
        }
      }
    }
    units.sort(Comparator.comparingInt(unit -> unit.source.rank));
    return units;
  }

  /** The widest fragment of its first line, which a number in the margin goes by. */
  Fragment lead() {
    return lead(fragments);
  }

  private static Fragment lead(List<Fragment> fragments) {
    Fragment first = fragments.get(0);
    return fragments.stream()
        .filter(other -> other.middle < first.middle + 0.6 * first.height)
        .max(Comparator.comparingDouble(Fragment::width))
        .orElse(first);
  }

  Fragment first() {
    return fragments.get(0);
  }

  Fragment last() {
    return fragments.get(fragments.size() - 1);
  }

  /** Whether reading goes on from this to another with no jump back up or into another column. */
  boolean leadsTo(LayoutUnit next) {
    double left = fragments.stream().mapToDouble(line -> line.left).min().orElseThrow();
    double right = fragments.stream().mapToDouble(line -> line.right).max().orElseThrow();
    return next.first().middle > last().middle + 0.5 * last().height
        && next.fragments.stream().anyMatch(line -> line.overlap(left, right) > -2 * line.height);
  }
}
