package org.remblai.aligner.distance;

import java.util.Arrays;

/** Gives code points small numbers, to index tables by. Every other code point has the number 0. */
final class Alphabet {
  private static final int LATIN_1 = 256;

  private final int[] latin = new int[LATIN_1];
  private Numbering others = new Numbering(0);
  private int[] ofOthers = new int[4];
  private int size = 1;

  int symbol(int codePoint) {
    return codePoint < LATIN_1 ? latin[codePoint] : ofOthers[others.of(codePoint)];
  }

  int add(int codePoint) {
    int symbol = symbol(codePoint);
    if (symbol != 0) {
      return symbol;
    }
    if (codePoint < LATIN_1) {
      latin[codePoint] = size;
    } else {
      int other = others.add(codePoint);
      if (other == ofOthers.length) {
        ofOthers = Arrays.copyOf(ofOthers, 2 * other);
      }
      ofOthers[other] = size;
    }
    return size++;
  }

  /** Makes the alphabet of one text that of another. */
  void replace(int[] old, int[] text) {
    for (int codePoint : old) {
      latin[codePoint % LATIN_1] = 0;
    }
    if (others.size() > 0) {
      others = new Numbering(0);
    }
    size = 1;
    for (int codePoint : text) {
      add(codePoint);
    }
  }

  /** One more than the highest number. */
  int size() {
    return size;
  }
}
