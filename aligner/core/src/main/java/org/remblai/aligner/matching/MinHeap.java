package org.remblai.aligner.matching;

import java.util.Arrays;

/** A binary heap of whole-number items by their keys, without boxing. */
final class MinHeap {
  private long[] keys = new long[64];
  private int[] items = new int[64];
  private int size;

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  long leastKey() {
    return keys[0];
  }

  void add(long key, int item) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      items = Arrays.copyOf(items, 2 * size);
    }
    int at = size++;
    while (at > 0 && keys[(at - 1) / 2] > key) {
      move((at - 1) / 2, at);
      at = (at - 1) / 2;
    }
    keys[at] = key;
    items[at] = item;
  }

  /** Adds an item if it is among the {@code count} greatest so far, and drops the one it ousts. */
  void keepGreatest(int count, long key, int item) {
    if (size < count) {
      add(key, item);
    } else if (key > keys[0]) {
      removeLeast();
      add(key, item);
    }
  }

  int removeLeast() {
    int least = items[0];
    size--;
    int at = 0;
    for (int child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1] < keys[child]) {
        child++;
      }
      if (keys[child] >= keys[size]) {
        break;
      }
      move(child, at);
      at = child;
    }
    move(size, at);
    return least;
  }

  private void move(int from, int to) {
    keys[to] = keys[from];
    items[to] = items[from];
  }
}
