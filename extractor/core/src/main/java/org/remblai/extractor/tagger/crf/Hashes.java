package org.remblai.extractor.tagger.crf;

/** Makes the hashes that stand for features. Tagger files hold them, so they must never change. */
public final class Hashes {
  private Hashes() {}

  public static long mix(long one, long other) {
    long mixed = (one ^ (one >>> 29)) * 0x9E3779B97F4A7C15L + other;
    return (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
  }

  public static long mix(long one, long other, long third) {
    return mix(mix(one, other), third);
  }

  /** A count on a scale that coarsens as it grows. */
  public static int coarse(int count) {
    return count < 4
        ? count
        : 2 * (31 - Integer.numberOfLeadingZeros(count))
            + (count >= 3 * Integer.highestOneBit(count) / 2 ? 1 : 0);
  }
}
