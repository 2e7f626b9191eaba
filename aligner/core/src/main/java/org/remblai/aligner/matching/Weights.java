package org.remblai.aligner.matching;

/**
 * What each pair of a row and a column is worth, computed when asked for. Weights are whole
 * numbers, so that optima and ties are exact. A pair of weight 0 is no better than no pair, which
 * is also how a pair is forbidden. Several threads may read at once.
 */
public interface Weights {
  /** What {@link #sieve} returns when it cannot rule out enough to be worth it. */
  int ALL = -1;

  int rows();

  int columns();

  /** The weight of a perfect pair. */
  long most();

  long weight(int row, int column);

  /** Whether a row, not the first, is known to have the weights of the one before it. */
  default boolean repeats(int row) {
    return false;
  }

  /** Writes all the weights of a row. */
  default void row(int row, long[] into) {
    for (int column = 0; column < columns(); column++) {
      into[column] = weight(row, column);
    }
  }

  /**
   * Lists columns, among them all that weigh more than {@code floor} in this row, and returns their
   * count or {@link #ALL}.
   */
  default int sieve(int row, long floor, int[] into) {
    return ALL;
  }
}
