package org.remblai.aligner.distance;

/** Numbers its keys 1, 2, 3… in the order in which they come, without boxing them. */
public final class Numbering {
  private long[] keys;
  private int[] numbers;
  private int size;

  public Numbering(int expected) {
    int capacity = Integer.highestOneBit(Math.max(expected, 4)) * 4;
    keys = new long[capacity];
    numbers = new int[capacity];
  }

  /** The key's number, or 0 if it has none. */
  public int of(long key) {
    return numbers[slot(key)];
  }

  /** The key's number, which it is given if it has none. */
  public int add(long key) {
    int slot = slot(key);
    if (numbers[slot] != 0) {
      return numbers[slot];
    }
    keys[slot] = key;
    numbers[slot] = ++size;
    if (2 * size > keys.length) {
      grow();
    }
    return size;
  }

  public int size() {
    return size;
  }

  private int slot(long key) {
    int mask = keys.length - 1;
    int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> 36) & mask;
    while (numbers[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldNumbers = numbers;
    keys = new long[2 * oldKeys.length];
    numbers = new int[keys.length];
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldNumbers[old] != 0) {
        int slot = slot(oldKeys[old]);
        keys[slot] = oldKeys[old];
        numbers[slot] = oldNumbers[old];
      }
    }
  }
}
