package org.remblai.common.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import org.remblai.common.digest.Sha256;

/** What a text is known by, whatever its spacing or the way its file was saved. */
public final class TextDigest {
  private TextDigest() {}

  public static String of(CharSequence text) {
    StringBuilder printed = new StringBuilder(text.length());
    Normalizer.normalize(text, Normalizer.Form.NFC)
        .codePoints()
        .filter(c -> !Character.isWhitespace(c))
        .forEach(printed::appendCodePoint);
    return Sha256.of(printed.toString().getBytes(UTF_8));
  }
}
