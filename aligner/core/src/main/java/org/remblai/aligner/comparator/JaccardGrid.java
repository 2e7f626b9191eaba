package org.remblai.aligner.comparator;

import java.util.HashMap;
import java.util.Map;
import org.remblai.aligner.distance.Numbering;

/** An index from each member to the columns that hold it: a row visits only sets that it meets. */
final class JaccardGrid extends Grid {
  private static final ThreadLocal<int[][]> SCRATCH = ThreadLocal.withInitial(() -> new int[2][0]);

  private final Numbering numbers;
  private final Map<String, Integer> lastOfWord = new HashMap<>();
  private final int[] lastOfNumber;

  /** A chain of links for each member; link 0 ends it. */
  private final int[] previous;

  private final int[] columnOf;
  private final int[] sizes;

  JaccardGrid(Comparison comparison, ComparedValue[] rows, ComparedValue[] columns) {
    super(comparison, rows, columns, true);
    sizes = new int[columns.length];
    int links = 0;
    for (int column = 0; column < columns.length; column++) {
      sizes[column] = columns[column] instanceof Items items ? items.size() : 0;
      links += sizes[column];
    }
    numbers = new Numbering(links);
    lastOfNumber = new int[links + 1];
    previous = new int[links + 1];
    columnOf = new int[links + 1];
    int link = 0;
    for (int column = 0; column < columns.length; column++) {
      if (columns[column] instanceof Items items) {
        for (long number : items.numbers) {
          int member = numbers.add(number);
          columnOf[++link] = column;
          previous[link] = lastOfNumber[member];
          lastOfNumber[member] = link;
        }
        for (String word : items.words) {
          columnOf[++link] = column;
          previous[link] = lastOfWord.getOrDefault(word, 0);
          lastOfWord.put(word, link);
        }
      }
    }
  }

  @Override
  public void addRow(int row, double weight, double[] sums) {
    int[][] scratch = scratch();
    int[] shared = scratch[0];
    int[] met = scratch[1];
    Items items = (Items) rows[row];
    for (int at = meet(items, shared, met) - 1; at >= 0; at--) {
      sums[met[at]] += weight * take(items, met[at], shared);
    }
  }

  @Override
  public int sieve(int row, double floor, int[] into) {
    int[] shared = scratch()[0];
    Items items = (Items) rows[row];
    int met = meet(items, shared, into);
    int count = 0;
    for (int at = 0; at < met; at++) {
      if (take(items, into[at], shared) >= floor) {
        into[count++] = into[at];
      }
    }
    return count;
  }

  /** The quality with a column, whose count it clears for the next row. */
  private double take(Items items, int column, int[] shared) {
    int both = shared[column];
    shared[column] = 0;
    return (double) both / (items.size() + sizes[column] - both);
  }

  /** Counts the members shared with each column, lists the columns met, and returns how many. */
  private int meet(Items items, int[] shared, int[] met) {
    int count = 0;
    for (long number : items.numbers) {
      count = follow(lastOfNumber[numbers.of(number)], shared, met, count);
    }
    for (String word : items.words) {
      count = follow(lastOfWord.getOrDefault(word, 0), shared, met, count);
    }
    return count;
  }

  private int follow(int last, int[] shared, int[] met, int had) {
    int count = had;
    for (int link = last; link != 0; link = previous[link]) {
      if (shared[columnOf[link]]++ == 0) {
        met[count++] = columnOf[link];
      }
    }
    return count;
  }

  private int[][] scratch() {
    if (SCRATCH.get()[0].length < columns.length) {
      SCRATCH.set(new int[2][columns.length]);
    }
    return SCRATCH.get();
  }
}
