package org.remblai.extractor.tagger.feature;

import static org.remblai.extractor.tagger.crf.Hashes.mix;

import java.util.Arrays;

/** The hashes of some features. Those of a group are told apart by the order in which they come. */
final class FeatureList {
  private long[] keys = new long[64];
  private int size;
  private int template;

  void clear() {
    size = 0;
  }

  int size() {
    return size;
  }

  long key(int index) {
    return keys[index];
  }

  long[] toArray() {
    return Arrays.copyOf(keys, size);
  }

  void beginGroup(int number) {
    template = number;
  }

  /** The next feature of the group. */
  void add(long value) {
    addKey(mix(++template, value));
  }

  /** The next feature of the group, which may have any number of values. */
  void addEach(long[] values) {
    template++;
    for (long value : values) {
      addKey(mix(template, value));
    }
  }

  void addKey(long key) {
    keys = size < keys.length ? keys : Arrays.copyOf(keys, 2 * size);
    keys[size++] = key;
  }

  void addKeys(long[] more) {
    for (long key : more) {
      addKey(key);
    }
  }

  /** Adds a key unless it is among those from {@code since} on. */
  void addOnce(int since, long key) {
    if (Arrays.stream(keys, since, size).noneMatch(held -> held == key)) {
      addKey(key);
    }
  }
}
