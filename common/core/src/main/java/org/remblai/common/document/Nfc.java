package org.remblai.common.document;

import java.text.Normalizer;

/** Unicode's composed form, in which an accented letter has one spelling. */
public final class Nfc {
  private static final char FIRST_COMBINING_MARK = 0x300;

  private Nfc() {}

  public static String of(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= FIRST_COMBINING_MARK) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }
}
