package org.remblai.extractor.tagger.labelling;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.remblai.common.value.Letters;

/** A value's characters as they are aligned: plain, and without spaces. */
final class AlignedText {
  private static final Pattern BROKEN_WORD = Pattern.compile("(?<=\\p{L})-\\s+(?=\\p{Ll})");
  private static final int SHORTEST_SPAN = 3;

  final String letters;

  /** For each place where a second span may begin, where the first then ends; -1 elsewhere. */
  final int[] cuts;

  /** {@code join} is what the task puts between two spans, and so need not be printed. */
  AlignedText(String value, String join) {
    String text =
        BROKEN_WORD.matcher(Normalizer.normalize(value, Normalizer.Form.NFC)).replaceAll("");
    StringBuilder plain = new StringBuilder();
    cuts = new int[text.length() + 1];
    Arrays.fill(cuts, -1);
    int joint = join.replace(" ", "").length();
    for (int i = 0; i < text.length(); i++) {
      if (joint > 0 && text.startsWith(join, i - join.length())) {
        cuts[plain.length()] = plain.length() - joint;
      } else if (i > 0 && text.charAt(i - 1) == ' ' && joint == 0) {
        cuts[plain.length()] = plain.length();
      }
      if (!Character.isWhitespace(text.charAt(i)) && !Character.isSpaceChar(text.charAt(i))) {
        plain.append(Letters.foldInPlace(text.charAt(i)));
      }
    }
    letters = plain.toString();
    Arrays.setAll(
        cuts, i -> cuts[i] < SHORTEST_SPAN || i > length() - SHORTEST_SPAN ? -1 : cuts[i]);
  }

  int length() {
    return letters.length();
  }
}
