package org.remblai.aligner.distance;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds the texts that may lie near a given one, at about a nanosecond a text. Each text is summed
 * up in 128 bits, one for "a first e", one for "a second e", and so on. An edit changes at most two
 * bits, or one bit and the length, which bounds the distance from below.
 */
public final class LetterBags {
  private static final int BITS = 128;

  /** The indexes of the texts, shortest first. The other arrays are in this order. */
  private final int[] byLength;

  private final int[] lengths;
  private final long[] low;
  private final long[] high;
  private final Numbering letters = new Numbering(BITS);
  private final int[] bitOfLetter;

  public LetterBags(int[][] texts) {
    byLength =
        IntStream.range(0, texts.length)
            .mapToLong(i -> (long) texts[i].length << 32 | i)
            .sorted()
            .mapToInt(key -> (int) key)
            .toArray();
    lengths = Arrays.stream(byLength).map(i -> texts[i].length).toArray();
    bitOfLetter = shareBits(texts);
    low = new long[texts.length];
    high = new long[texts.length];
    for (int rank = 0; rank < texts.length; rank++) {
      long[] bag = bag(texts[byLength[rank]]);
      low[rank] = bag[0];
      high[rank] = bag[1];
    }
  }

  /**
   * Lists the indexes of all texts whose distance to {@code text} may be at most {@code share} of
   * the longer length, and returns their count.
   */
  public int within(int[] text, double share, int[] into) {
    long[] bag = bag(text);
    int count = 0;
    for (int from = 0; from < lengths.length; ) {
      int length = lengths[from];
      int to = endOfLength(from);
      int edits = (int) (share * Math.max(length, text.length) + 1e-6);
      int gap = Math.abs(length - text.length);
      if (gap <= edits) {
        count = collect(bag[0], bag[1], 2 * edits - gap, from, to, into, count);
      }
      from = to;
    }
    return count;
  }

  private int collect(long bagLow, long bagHigh, int most, int from, int to, int[] into, int had) {
    int count = had;
    for (int rank = from; rank < to; rank++) {
      if (Long.bitCount(low[rank] ^ bagLow) + Long.bitCount(high[rank] ^ bagHigh) <= most) {
        into[count++] = byLength[rank];
      }
    }
    return count;
  }

  private int endOfLength(int from) {
    int same = from;
    int longer = lengths.length;
    while (longer - same > 1) {
      int middle = (same + longer) >>> 1;
      if (lengths[middle] == lengths[from]) {
        same = middle;
      } else {
        longer = middle;
      }
    }
    return longer;
  }

  /** Deals the bits to the letters, the commonest first, so that common ones seldom share a bit. */
  private int[] shareBits(int[][] texts) {
    int[] counts = new int[BITS];
    for (int[] text : texts) {
      for (long letter : letters(text)) {
        int number = letters.add(letter);
        if (number == counts.length) {
          counts = Arrays.copyOf(counts, 2 * number);
        }
        counts[number]++;
      }
    }
    long[] ranked = new long[letters.size() + 1];
    for (int number = 0; number < ranked.length; number++) {
      ranked[number] = (long) -counts[number] << 32 | number;
    }
    Arrays.sort(ranked);
    int[] bits = new int[ranked.length];
    for (int rank = 0; rank < ranked.length; rank++) {
      bits[(int) ranked[rank]] = rank < BITS ? rank : BITS - 1 - rank % (BITS / 2);
    }
    return bits;
  }

  private long[] bag(int[] text) {
    long[] bag = new long[2];
    for (long letter : letters(text)) {
      int bit = bitOfLetter[letters.of(letter)];
      bag[bit / 64] |= 1L << bit;
    }
    return bag;
  }

  /** Each code point, with the number of times that it has come before. */
  private static long[] letters(int[] text) {
    int[] sorted = text.clone();
    Arrays.sort(sorted);
    long[] letters = new long[sorted.length];
    for (int i = 0; i < sorted.length; i++) {
      boolean again = i > 0 && sorted[i] == sorted[i - 1];
      letters[i] = again ? letters[i - 1] + (1L << 32) : sorted[i];
    }
    return letters;
  }
}
