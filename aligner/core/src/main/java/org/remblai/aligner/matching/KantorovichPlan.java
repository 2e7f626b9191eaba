package org.remblai.aligner.matching;

import java.util.Arrays;

/**
 * The heaviest way to move equal masses on the rows onto equal masses on the columns, exactly. Each
 * row sends {@code columns} units and each column takes {@code rows}, which keeps all flows whole.
 * It is a minimum-cost flow by successive shortest paths with potentials, O(rows·columns) a path.
 */
public final class KantorovichPlan {
  private final long[][] weights;
  private final int[][] flowInto;
  private final int[] room;
  private final long[] profits;
  private final long[] prices;

  private final long[] distance;
  private final boolean[] settled;
  private final int[] reachedFrom;

  /** For a row in the search, the column whose flow from it would be taken back; else NONE. */
  private final int[] enteredBy;

  public KantorovichPlan(Weights source) {
    int rows = source.rows();
    int columns = source.columns();
    weights = new long[rows][columns];
    flowInto = new int[columns][rows];
    room = new int[columns];
    Arrays.fill(room, rows);
    profits = new long[rows];
    prices = new long[columns];
    distance = new long[columns];
    settled = new boolean[columns];
    reachedFrom = new int[columns];
    enteredBy = new int[rows];
    for (int row = 0; row < rows; row++) {
      source.row(row, weights[row]);
      for (int left = columns; left > 0; ) {
        left -= send(row, shortestPath(row), left);
      }
    }
  }

  /** The share of all the mass that goes from this row to this column. */
  public double mass(int row, int column) {
    return (double) flowInto[column][row] / profits.length / prices.length;
  }

  /** With {@link #price}, the dual: at least a pair's weight, and equal to it where mass moves. */
  long profit(int row) {
    return profits[row];
  }

  long price(int column) {
    return prices[column];
  }

  /** Finds the nearest column with room, and updates the potentials. */
  private int shortestPath(int root) {
    Arrays.fill(distance, Long.MAX_VALUE);
    Arrays.fill(settled, false);
    Arrays.fill(enteredBy, Assignment.NONE);
    relax(root, 0);
    int column = nearest();
    while (room[column] == 0) {
      settled[column] = true;
      for (int row = 0; row < root; row++) {
        if (flowInto[column][row] > 0 && enteredBy[row] == Assignment.NONE) {
          enteredBy[row] = column;
          relax(row, distance[column] + profits[row]);
        }
      }
      column = nearest();
    }
    long length = distance[column];
    for (int other = 0; other < prices.length; other++) {
      prices[other] += settled[other] ? length - distance[other] : 0;
    }
    for (int row = 0; row < root; row++) {
      profits[row] -= enteredBy[row] == Assignment.NONE ? 0 : length - distance[enteredBy[row]];
    }
    profits[root] = -length;
    return column;
  }

  private void relax(int row, long reach) {
    for (int column = 0; column < prices.length; column++) {
      long through = reach - weights[row][column] + prices[column];
      if (through < distance[column]) {
        distance[column] = through;
        reachedFrom[column] = row;
      }
    }
  }

  private int nearest() {
    int nearest = Assignment.NONE;
    for (int column = 0; column < prices.length; column++) {
      if (!settled[column]
          && (nearest == Assignment.NONE
              || distance[column] < distance[nearest]
              || (distance[column] == distance[nearest] && room[column] > 0))) {
        nearest = column;
      }
    }
    return nearest;
  }

  /** Sends as much as the path to {@code end} can carry, and returns that. */
  private int send(int root, int end, int most) {
    int units = Math.min(most, room[end]);
    for (int row = reachedFrom[end]; row != root; row = reachedFrom[enteredBy[row]]) {
      units = Math.min(units, flowInto[enteredBy[row]][row]);
    }
    room[end] -= units;
    int column = end;
    for (int row = reachedFrom[end]; row != root; row = reachedFrom[column]) {
      flowInto[column][row] += units;
      column = enteredBy[row];
      flowInto[column][row] -= units;
    }
    flowInto[column][root] += units;
    return units;
  }
}
