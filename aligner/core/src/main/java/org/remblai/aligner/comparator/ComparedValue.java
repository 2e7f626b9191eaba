package org.remblai.aligner.comparator;

/** A field's value, read and normalised once so that it is quick to compare many times. */
public interface ComparedValue {
  /** Null, absent, "" and a list with nothing in it. */
  ComparedValue EMPTY = () -> 0;

  /** A hash of the content, the same in every run, which gives records their canonical order. */
  long fingerprint();

  default boolean isEmpty() {
    return this == EMPTY;
  }

  /** Adds a part to a fingerprint. */
  static long mix(long fingerprint, long part) {
    long mixed = (fingerprint + part + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }
}
