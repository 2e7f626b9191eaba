package org.remblai.aligner.matching;

import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.remblai.aligner.matching.RowScan.Shortlist;

/**
 * Exact assignment in memory that grows with rows plus columns, not with their product.
 *
 * <p>It finds the shortest augmenting paths of {@link DenseSolver}, but a row knows only a
 * shortlist of columns and a ceiling on all the others. Those others enter the search as a single
 * edge, as short as the ceiling allows. Only if the search reaches that edge before it ends is the
 * row scanned again, deeper. So the dual certificate holds for every pair, though few are ever
 * weighed.
 */
final class SparseSolver {
  private static final int ROWS_PER_TASK = 64;

  /**
   * As shares of a perfect pair: the floor of a row's first scan, and how far each next one goes.
   * They bear on time only.
   */
  private static final double FIRST_FLOOR = 0.75;

  private static final double DEEPER = 0.05;

  private final Weights weights;
  private final Assignment result;

  /** Rows with the same weights share the shortlist of the first of them, their twin. */
  private final int[] twins;

  private final Shortlist[] shortlists;
  private final RowScan rescan;

  /** Columns by their distance, and rows (as {@code ~row}) by that of their unlisted columns. */
  private final MinHeap frontier = new MinHeap();

  private final long[] distance;
  private final int[] reachedFrom;
  private final int[] reached;
  private int reachedCount;

  /** For a row in the search: the distance at which it would have no profit left. */
  private final long[] reach;

  /** For a twin: the root of the last search that one of its rows entered. */
  private final int[] enteredUnder;

  private int root;

  /** The nearest end of a path so far: a free column, or a row ({@code ~row}) that goes without. */
  private int end;

  private long endDistance;

  private SparseSolver(Weights weights) {
    this.weights = weights;
    result = new Assignment(weights.rows(), weights.columns());
    shortlists = new Shortlist[weights.rows()];
    rescan = new RowScan(weights, result.prices);
    distance = new long[weights.columns()];
    Arrays.fill(distance, Long.MAX_VALUE);
    reachedFrom = new int[weights.columns()];
    reached = new int[weights.columns()];
    reach = new long[weights.rows()];
    twins = new int[weights.rows()];
    for (int row = 1; row < twins.length; row++) {
      twins[row] = weights.repeats(row) ? twins[row - 1] : row;
    }
    enteredUnder = new int[weights.rows()];
    Arrays.fill(enteredUnder, Assignment.NONE);
  }

  static Assignment solve(Weights weights) {
    SparseSolver solver = new SparseSolver(weights);
    solver.shortlistAll();
    // Rows with a clear favourite go first: they take it without a search.
    long[] best =
        Arrays.stream(solver.twins).mapToLong(twin -> best(solver.shortlists[twin])).toArray();
    IntStream.range(0, weights.rows())
        .boxed()
        .sorted(Comparator.comparingLong(row -> -best[row]))
        .forEachOrdered(solver::place);
    return solver.result;
  }

  private static long best(Shortlist shortlist) {
    return Arrays.stream(shortlist.weights()).max().orElse(0);
  }

  private void shortlistAll() {
    AtomicInteger next = new AtomicInteger();
    IntStream.range(0, Runtime.getRuntime().availableProcessors())
        .parallel()
        .forEach(
            worker -> {
              RowScan scan = new RowScan(weights, result.prices);
              for (int from; (from = next.getAndAdd(ROWS_PER_TASK)) < shortlists.length; ) {
                for (int row = from;
                    row < Math.min(from + ROWS_PER_TASK, shortlists.length);
                    row++) {
                  if (twins[row] == row) {
                    shortlists[row] = firstShortlist(scan, row);
                  }
                }
              }
            });
  }

  private Shortlist firstShortlist(RowScan scan, int row) {
    scan.scan(row, (long) (FIRST_FLOOR * (double) weights.most()));
    if (scan.count == 0 && scan.floor > 0) {
      scan.scan(row, 0);
    }
    return scan.shortlist();
  }

  private void place(int newRow) {
    root = newRow;
    frontier.clear();
    endDistance = Long.MAX_VALUE;
    enter(root, 0, weights.most());
    while (frontier.size() > 0 && frontier.leastKey() < endDistance) {
      long key = frontier.leastKey();
      int item = frontier.removeLeast();
      if (item < 0) {
        deepen(~item, reach[~item] - key);
      } else if (key == distance[item]) {
        int row = result.rowOfColumn[item];
        enter(row, key + result.profits[row], result.profits[row]);
      }
    }
    for (; reachedCount > 0; reachedCount--) {
      int column = reached[reachedCount - 1];
      if (distance[column] < endDistance) {
        result.raise(column, endDistance - distance[column]);
      }
      distance[column] = Long.MAX_VALUE;
    }
    result.profits[root] = -endDistance;
    result.augment(end >= 0 ? end : result.release(~end), reachedFrom);
  }

  /** Brings a row into the search. No column gains it more than {@code profit}. */
  private void enter(int row, long rowReach, long profit) {
    // A row with the same weights that came earlier offers every path that this one would.
    if (enteredUnder[twins[row]] == root) {
      return;
    }
    enteredUnder[twins[row]] = root;
    reach[row] = rowReach;
    if (rowReach < endDistance) {
      endDistance = rowReach;
      end = ~row;
    }
    Shortlist shortlist = shortlists[twins[row]];
    relax(row, shortlist.columns(), shortlist.weights(), shortlist.columns().length);
    defer(row, Math.min(shortlist.ceiling(), profit));
  }

  private void deepen(int row, long ceiling) {
    rescan.scan(row, ceiling - (long) (DEEPER * (double) weights.most()));
    relax(row, rescan.columns, rescan.weights, rescan.count);
    shortlists[twins[row]] = rescan.shortlist();
    defer(row, rescan.floor);
  }

  private void defer(int row, long ceiling) {
    if (reach[row] - ceiling < endDistance) {
      frontier.add(reach[row] - ceiling, ~row);
    }
  }

  private void relax(int row, int[] columns, long[] weightOf, int count) {
    for (int at = 0; at < count; at++) {
      int column = columns[at];
      long through = reach[row] - weightOf[at] + result.prices[column];
      if (through < endDistance && through < distance[column]) {
        if (distance[column] == Long.MAX_VALUE) {
          reached[reachedCount++] = column;
        }
        distance[column] = through;
        reachedFrom[column] = row;
        if (result.rowOfColumn[column] == Assignment.NONE) {
          endDistance = through;
          end = column;
        } else {
          frontier.add(through, column);
        }
      }
    }
  }
}
