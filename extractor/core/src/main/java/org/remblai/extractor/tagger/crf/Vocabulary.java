package org.remblai.extractor.tagger.crf;

import java.util.Arrays;

/** Numbers the hashes of features from 0, in the order in which they come. */
public final class Vocabulary {
  private long[] keys = new long[16];

  /** Open addressing, at most half full; a cell holds a number plus one. */
  private int[] table = new int[32];

  private int size;

  public int size() {
    return size;
  }

  public long key(int number) {
    return keys[number];
  }

  /** The number of a key, or -1. */
  public int find(long key) {
    return table[cell(key)] - 1;
  }

  /** The number of a key, which is given one if it is new. */
  public int add(long key) {
    int found = find(key);
    if (found >= 0) {
      return found;
    }
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      table = new int[4 * size];
      for (int number = 0; number < size; number++) {
        table[cell(keys[number])] = number + 1;
      }
    }
    keys[size] = key;
    table[cell(key)] = size + 1;
    return size++;
  }

  private int cell(long key) {
    int mask = table.length - 1;
    int cell = (int) (key >>> 32) & mask;
    while (table[cell] != 0 && keys[table[cell] - 1] != key) {
      cell = (cell + 1) & mask;
    }
    return cell;
  }
}
