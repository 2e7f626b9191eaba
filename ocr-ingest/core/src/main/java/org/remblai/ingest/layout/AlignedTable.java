package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table that no markup states: the lines beside gutters that are read across.
 *
 * @param hasCells false for a list with numbers in its margin, or two lines that happen to align,
 *     whose lines are only put back together
 */
record AlignedTable(int number, TableGrid grid, boolean hasCells) {
  /** A heading across the table may break its gutters for so many heights. */
  private static final double LONGEST_BREAK = 6;

  /** The tables of a sheet, numbered after those that its file marks. */
  static List<AlignedTable> find(List<Facing> facings, FragmentIndex index, int marked) {
    List<Facing> waiting = new ArrayList<>(facings);
    waiting.sort(Comparator.comparingDouble(facing -> facing.gutter.top));
    List<AlignedTable> tables = new ArrayList<>();
    Set<Fragment> taken = new HashSet<>();
    for (Facing first : List.copyOf(waiting)) {
      if (first.kind == Facing.Kind.TABLE && waiting.remove(first)) {
        List<Facing> members = new ArrayList<>(List.of(first));
        for (int i = 0; i < members.size(); i++) {
          Facing member = members.get(i);
          List<Facing> more = waiting.stream().filter(other -> belong(member, other)).toList();
          members.addAll(more);
          waiting.removeAll(more);
        }
        List<Fragment> rows = members.stream().flatMap(AlignedTable::paired).toList();
        List<Fragment> lines = lines(members, rows, facings, index);
        lines.removeIf(taken::contains);
        if (!lines.isEmpty() && !isChance(members, rows)) {
          TableGrid grid =
              new TableGrid(
                  lines, Fragment.quantile(rows, 1, line -> line.middle + 0.4 * line.height));
          taken.addAll(grid.lines());
          boolean hasCells =
              (first.rows.size() > 2 || members.size() > 1)
                  && !members.stream().allMatch(Facing::isMarginalNumbers);
          tables.add(new AlignedTable(marked + tables.size() + 1, grid, hasCells));
        }
      }
    }
    return tables;
  }

  /** Whether a gutter is the next one across the same rows, or this one again past a heading. */
  private static boolean belong(Facing member, Facing other) {
    Gutter one = member.gutter;
    Gutter two = other.gutter;
    double apart = Math.max(one.top, two.top) - Math.min(one.bottom, two.bottom);
    if (other.kind == Facing.Kind.TABLE && apart < 0) {
      return paired(other).anyMatch(paired(member).collect(Collectors.toSet())::contains);
    }
    boolean fits =
        other.kind == Facing.Kind.TABLE
            || (other.pairs.size() < 4 && other.rows.size() == other.pairs.size());
    return fits
        && apart >= 0
        && apart < LONGEST_BREAK * one.height
        && member.band.size() == other.band.size()
        && Math.abs(member.left.start() - other.left.start()) < 2 * one.height
        && Math.abs(member.right.start() - other.right.start()) < 4 * one.height;
  }

  /** The gaps of a few lines of justified text, or of noise, may line up. */
  private static boolean isChance(List<Facing> members, List<Fragment> rows) {
    return rows.isEmpty()
        || (members.stream().allMatch(facing -> facing.rows.size() <= 3 && !facing.left.isLabels())
            && new Side(rows).share(Fragment::beginsInLowerCase) > 0.3);
  }

  private static Stream<Fragment> paired(Facing facing) {
    return facing.rows.stream().flatMap(row -> Stream.of(row.left(), row.right()));
  }

  /**
   * All from the first row to the gutters' end. What the file has on one line with a cell, or
   * between two rows, is in the table too, unless it is in another of the page's columns.
   */
  private static List<Fragment> lines(
      List<Facing> members, List<Fragment> rows, List<Facing> all, FragmentIndex index) {
    double left = members.stream().mapToDouble(facing -> facing.left.start()).min().orElseThrow();
    double right = members.stream().mapToDouble(facing -> facing.right.end()).max().orElseThrow();
    double end = members.stream().mapToDouble(facing -> facing.gutter.bottom).max().orElseThrow();
    List<Fragment> level =
        index.between(Fragment.quantile(rows, 0, line -> line.middle - 0.4 * line.height), end);
    Set<SourceLine> sources =
        level.stream()
            .filter(line -> line.overlap(left, right) > 0)
            .map(line -> line.source)
            .collect(Collectors.toSet());
    IntSummaryStatistics ranks =
        sources.stream().mapToInt(source -> source.rank).summaryStatistics();
    boolean across = members.stream().allMatch(Facing::isReadAcross);
    Predicate<SourceLine> within =
        source ->
            sources.contains(source)
                || (across && ranks.getMin() < source.rank && source.rank < ranks.getMax());
    return level.stream()
        .filter(
            line ->
                line.overlap(left, right) > 0
                    || (within.test(line.source)
                        && all.stream()
                            .noneMatch(facing -> facing.parts(line, (left + right) / 2))))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
