package org.remblai.aligner.distance;

import java.util.Arrays;

/**
 * Ratcliff and Obershelp's similarity: take the longest common run, then do the same on each side
 * of it. Of equally long runs the earliest in the first text wins, then the earliest in the second,
 * as in Python's {@code difflib} without its junk heuristic. It is therefore not symmetric.
 */
public final class Ratcliff {
  private static final ThreadLocal<Ratcliff> SCRATCH = ThreadLocal.withInitial(Ratcliff::new);

  /** Ranges that are still to be searched, four numbers each. */
  private int[] ranges = new int[64];

  private int top;

  private Ratcliff() {}

  public static double similarity(int[] a, int[] b) {
    return Arrays.equals(a, b) ? 1 : 2.0 * SCRATCH.get().matched(a, b) / (a.length + b.length);
  }

  private int matched(int[] a, int[] b) {
    int matched = 0;
    push(0, a.length, 0, b.length);
    while (top > 0) {
      top -= 4;
      matched += split(a, ranges[top], ranges[top + 1], b, ranges[top + 2], ranges[top + 3]);
    }
    return matched;
  }

  /**
   * Finds the longest common run of two ranges, leaves its two sides to do, and returns its size.
   */
  private int split(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
    int size = 0;
    int bestA = aTo;
    int bestB = bTo;
    for (int shift = bFrom - aTo + 1; shift < bTo - aFrom; shift++) {
      int first = Math.max(aFrom, bFrom - shift);
      int end = Math.min(aTo, bTo - shift);
      // A run as long as the best must cover every size-th cell of its diagonal: probe only those.
      for (int i = first + Math.max(size - 1, 0); i < end; i += Math.max(size, 1)) {
        if (a[i] != b[i + shift]) {
          continue;
        }
        int start = i;
        while (start > first && a[start - 1] == b[start - 1 + shift]) {
          start--;
        }
        while (i < end && a[i] == b[i + shift]) {
          i++;
        }
        if (i - start > size || (i - start == size && start < bestA)) {
          size = i - start;
          bestA = start;
          bestB = start + shift;
        }
      }
    }
    if (size > 0) {
      push(aFrom, bestA, bFrom, bestB);
      push(bestA + size, aTo, bestB + size, bTo);
    }
    return size;
  }

  private void push(int aFrom, int aTo, int bFrom, int bTo) {
    if (aFrom < aTo && bFrom < bTo) {
      if (top == ranges.length) {
        ranges = Arrays.copyOf(ranges, 2 * top);
      }
      ranges[top++] = aFrom;
      ranges[top++] = aTo;
      ranges[top++] = bFrom;
      ranges[top++] = bTo;
    }
  }
}
