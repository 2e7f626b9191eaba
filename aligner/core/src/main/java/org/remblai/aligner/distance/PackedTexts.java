package org.remblai.aligner.distance;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The edit distances from one text to many at once. The many lie side by side in 64-bit words, a
 * spare bit after each to stop carries (Hyyrö, Fredriksson and Navarro,
 * doi:10.1145/1064546.1180617), and all take each step of {@link Levenshtein}'s algorithm together.
 */
public final class PackedTexts {
  /** Words in a block: few enough for their state to stay in the first-level cache. */
  private static final int BLOCK = 512;

  private static final int LONGEST = 63;
  private static final ThreadLocal<long[][]> STATE =
      ThreadLocal.withInitial(() -> new long[2][BLOCK]);

  private final int[][] texts;
  private final Alphabet alphabet = new Alphabet();
  private final int[] wordOf;
  private final long[] bitsOf;
  private final List<Block> blocks = new ArrayList<>();

  public PackedTexts(int[][] texts) {
    this.texts = texts;
    wordOf = new int[texts.length];
    bitsOf = new long[texts.length];
    for (int[] text : texts) {
      for (int codePoint : text) {
        alphabet.add(codePoint);
      }
    }
    int first = 0;
    int word = 0;
    int bit = 0;
    for (int i = 0; i < texts.length; i++) {
      int length = texts[i].length;
      if (length == 0 || length > LONGEST) {
        continue;
      }
      if (bit + length > LONGEST) {
        bit = 0;
        if (++word == BLOCK) {
          blocks.add(new Block(first, i, BLOCK));
          first = i;
          word = 0;
        }
      }
      wordOf[i] = word;
      bitsOf[i] = ((1L << length) - 1) << bit;
      bit += length + 1;
    }
    blocks.add(new Block(first, texts.length, word + 1));
  }

  /** Writes the distance from {@code text} to each of the texts. Any thread may call it. */
  public void distances(int[] text, int[] into) {
    long[][] state = STATE.get();
    for (Block block : blocks) {
      block.run(text, state[0], state[1]);
      block.read(text, state[0], state[1], into);
    }
  }

  private final class Block {
    final int from;
    final int to;
    final long[] used;
    final long[] starts;

    /** For each symbol, the bits at which it stands. */
    final long[][] matches = new long[alphabet.size()][];

    Block(int from, int to, int words) {
      this.from = from;
      this.to = to;
      used = new long[words];
      starts = new long[words];
      long[] nowhere = new long[words];
      Arrays.fill(matches, nowhere);
      for (int i = from; i < to; i++) {
        int word = wordOf[i];
        long bit = Long.lowestOneBit(bitsOf[i]);
        used[word] |= bitsOf[i];
        starts[word] |= bit;
        for (int at = 0; bit != 0 && at < texts[i].length; at++) {
          int symbol = alphabet.symbol(texts[i][at]);
          if (matches[symbol] == nowhere) {
            matches[symbol] = new long[words];
          }
          matches[symbol][word] |= bit << at;
        }
      }
    }

    void run(int[] text, long[] up, long[] down) {
      System.arraycopy(used, 0, up, 0, used.length);
      Arrays.fill(down, 0, used.length, 0);
      for (int codePoint : text) {
        step(matches[alphabet.symbol(codePoint)], used, starts, up, down);
      }
    }

    /** The distance is that from the empty prefix, plus the steps up and less the steps down. */
    void read(int[] text, long[] up, long[] down, int[] into) {
      for (int i = from; i < to; i++) {
        long bits = bitsOf[i];
        into[i] =
            bits == 0
                ? Levenshtein.distance(text, texts[i])
                : text.length
                    + Long.bitCount(up[wordOf[i]] & bits)
                    - Long.bitCount(down[wordOf[i]] & bits);
      }
    }
  }

  /** No branch, and one index for all arrays: HotSpot compiles this loop to vector instructions. */
  private static void step(long[] matches, long[] used, long[] starts, long[] up, long[] down) {
    for (int word = 0; word < used.length; word++) {
      long eq = matches[word];
      long vp = up[word];
      long vn = down[word];
      long d0 = (((eq & vp) + vp) ^ vp) | eq | vn;
      long hp = (vn | ~(d0 | vp)) << 1 | starts[word];
      up[word] = ((vp & d0) << 1 | ~(d0 | hp)) & used[word];
      down[word] = hp & d0;
    }
  }
}
