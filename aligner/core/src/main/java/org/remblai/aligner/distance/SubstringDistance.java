package org.remblai.aligner.distance;

import java.util.Arrays;

/**
 * The fewest edits from a pattern to any substring that ends where a text has been read to (Sellers
 * 1980). Each letter takes time in proportion to the pattern's length. It serves one thread.
 */
public final class SubstringDistance {
  private final char[] pattern;
  private final int[] cost;
  private final int[] start;

  /** Begins at this index of the text. */
  public SubstringDistance(char[] pattern, int from) {
    this.pattern = pattern;
    cost = new int[pattern.length + 1];
    start = new int[pattern.length + 1];
    restart(from);
  }

  /** Forgets what was read, so that no substring begins before this index. */
  public void restart(int from) {
    Arrays.setAll(cost, i -> i);
    Arrays.fill(start, from);
  }

  /** Takes the text's next letter, which is at this index. */
  public void read(char letter, int at) {
    int diagonal = 0;
    int diagonalStart = at;
    start[0] = at + 1;
    for (int i = 1; i <= pattern.length; i++) {
      int least = diagonal + (pattern[i - 1] == letter ? 0 : 1);
      int leastStart = diagonalStart;
      diagonal = cost[i];
      diagonalStart = start[i];
      int from = cost[i] < cost[i - 1] ? i : i - 1;
      if (cost[from] + 1 < least) {
        least = cost[from] + 1;
        leastStart = start[from];
      }
      cost[i] = least;
      start[i] = leastStart;
    }
  }

  /** The edits to the nearest substring that ends with the last letter read. */
  public int edits() {
    return cost[pattern.length];
  }

  /** Where that substring begins. */
  public int start() {
    return start[pattern.length];
  }
}
