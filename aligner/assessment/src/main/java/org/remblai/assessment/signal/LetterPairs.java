package org.remblai.assessment.signal;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Measures how varied the pairs of neighbouring letters are. Any language uses few of the possible
 * pairs, and misread letters make new ones, so this rises with the OCR's errors even where they
 * leave words that look sound. It is taken over stretches of one length, so that it does not depend
 * on the size of the page.
 */
final class LetterPairs {
  private static final int STRETCH = 800;
  private static final int HASH_BITS = 13;

  private final BitSet seen = new BitSet();
  private final Mean variety = new Mean();
  private int previous = ' ';
  private int pairs;

  /** Takes the next letter; a space stands for anything that parts two words. */
  void add(int letter) {
    if (letter != ' ' || previous != ' ') {
      seen.set(((previous * 0x10001 + letter * 0x3D4D51) * 0x9E3779B1) >>> (32 - HASH_BITS));
      if (++pairs % STRETCH == 0) {
        variety.add((double) seen.cardinality() / STRETCH);
        seen.clear();
      }
    }
    previous = letter;
  }

  /** The share of pairs that are new within their stretch; null for less text than one. */
  @Nullable Double variety() {
    return variety.value();
  }
}
