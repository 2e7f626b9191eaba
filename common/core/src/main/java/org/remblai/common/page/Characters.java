package org.remblai.common.page;

import java.text.Normalizer;

/** Cleans the characters of one line. Old spellings, such as the long s, are text and stay. */
final class Characters {
  static final char SOFT_HYPHEN = '\u00AD';

  private Characters() {}

  /**
   * Cleans {@code text[from, to)}, whose first code point is at {@code offset} in the original. A
   * soft hyphen stays only at the line's end, where it marks a broken word.
   */
  static MappedText clean(String text, int from, int to, int offset) {
    MappedText clean = new MappedText(to - from);
    int space = -1;
    int softHyphen = -1;
    int at = offset;
    for (int i = from; i < to; ) {
      int first = text.codePointAt(i);
      int next = i + Character.charCount(first);
      int start = at++;
      if (isSpace(first)) {
        space = space < 0 ? start : space;
      } else if (first == SOFT_HYPHEN) {
        softHyphen = start;
      } else if (!isInvisible(first)) {
        for (; next < to && combines(text.codePointAt(next)); at++) {
          next += Character.charCount(text.codePointAt(next));
        }
        if (space >= 0 && clean.length() > 0) {
          clean.add(' ', space, start);
        }
        space = -1;
        softHyphen = -1;
        if (first < 0x300 && next == i + 1) {
          clean.add((char) first, start, at);
        } else {
          clean.add(Normalizer.normalize(text.substring(i, next), form(first)), start, at);
        }
      }
      i = next;
    }
    if (softHyphen >= 0 && clean.length() > 0) {
      clean.add(SOFT_HYPHEN, softHyphen, softHyphen + 1);
    }
    return clean;
  }

  private static boolean isSpace(int c) {
    return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
  }

  /** Controls, the zero-width space, the word joiner and a stray byte order mark. */
  private static boolean isInvisible(int c) {
    return Character.isISOControl(c) || c == 0x200B || c == 0x2060 || c == 0xFEFF;
  }

  /** Marks, and the vowels and final consonants of decomposed Hangul. */
  private static boolean combines(int c) {
    if (c < 0x300) {
      return false;
    }
    int type = Character.getType(c);
    return type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK
        || (c >= 0x1160 && c <= 0x11FF);
  }

  /** Only ligatures take the compatibility form, which would also turn m² into m2. */
  private static Normalizer.Form form(int c) {
    return c >= 0xFB00 && c <= 0xFB06 ? Normalizer.Form.NFKC : Normalizer.Form.NFC;
  }
}
