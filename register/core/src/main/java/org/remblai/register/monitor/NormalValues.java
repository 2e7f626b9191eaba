package org.remblai.register.monitor;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;

/**
 * All the values that a signal has had, as a histogram of bounded size, against which the next one
 * is ranked. Its first distinct values become the edges. Later ones are counted on an edge or
 * between two, where they tie. Nothing is forgotten, so a slow decline does not become normal.
 */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class NormalValues {
  private static final int MOST_EDGES = 150;

  /** A stretch of ranks between 0 and 1, which the values that tie share. */
  record Rank(double from, double to) {
    Rank reversed() {
      return new Rank(1 - to, 1 - from);
    }
  }

  private float[] edges = {};

  /** Those below the first edge, on it, between it and the next, and so on. */
  private long[] counts = {0};

  private long size;
  private double sum;

  void learn(float value, long times) {
    int edge = Arrays.binarySearch(edges, value);
    if (edge < 0 && edges.length < MOST_EDGES) {
      edges = ArrayUtils.insert(-edge - 1, edges, value);
      counts = ArrayUtils.insert(2 * (-edge - 1), counts, 0, 0);
    }
    counts[bin(value)] += times;
    size += times;
    sum += (double) value * (double) times;
  }

  long size() {
    return size;
  }

  double sum() {
    return sum;
  }

  /** How often it had just this value; 0 for one that came too late to be an edge. */
  long count(float value) {
    int bin = bin(value);
    return bin % 2 == 1 ? counts[bin] : 0;
  }

  /** Where a new value stands among these and itself, the least first. */
  Rank bySize(float value) {
    int bin = bin(value);
    long below = 0;
    for (int i = 0; i < bin; i++) {
      below += counts[i];
    }
    return rank(below, counts[bin]);
  }

  /** The same, the rarest first, for values that are names and have no order. */
  Rank byRarity(float value) {
    int bin = bin(value);
    long own = count(value) + 1;
    long rarer = 0;
    long ties = own - 1;
    for (int i = 0; i < counts.length; i++) {
      long frequency = i % 2 == 1 ? counts[i] : 1;
      if (i != bin || i % 2 == 0) {
        rarer += frequency < own ? counts[i] : 0;
        ties += frequency == own ? counts[i] : 0;
      }
    }
    return rank(rarer, ties);
  }

  /** Ranks first a value that repeats the last, by the chance of drawing that one again. */
  Rank byRepetition(float last, float value) {
    double chance = (double) (count(last) + 1) / (double) (size + 2);
    return value == last ? new Rank(0, chance) : new Rank(chance, 1);
  }

  private Rank rank(long before, long ties) {
    double all = (double) (size + 1);
    return new Rank((double) before / all, (double) (before + ties + 1) / all);
  }

  private int bin(float value) {
    int edge = Arrays.binarySearch(edges, value);
    return edge >= 0 ? 2 * edge + 1 : 2 * (-edge - 1);
  }
}
