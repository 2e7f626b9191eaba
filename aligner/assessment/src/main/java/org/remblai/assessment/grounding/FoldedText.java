package org.remblai.assessment.grounding;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.remblai.common.passage.Range;

/** A text reduced to its letters and digits, without case or accents, with the way back. */
final class FoldedText {
  private static final char[] LATIN = new char[0x250];

  static {
    for (char c = 0; c < LATIN.length; c++) {
      LATIN[c] =
          Character.toLowerCase(
              Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFD).charAt(0));
    }
  }

  private final String source;
  private final String letters;
  private final int[] positions;

  FoldedText(String source) {
    this.source = source;
    char[] kept = new char[source.length()];
    int[] from = new int[source.length()];
    int count = 0;
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      if (Character.isLetterOrDigit(c) || Character.isSurrogate(c)) {
        kept[count] = c < LATIN.length ? LATIN[c] : Character.toLowerCase(c);
        from[count++] = i;
      }
    }
    letters = new String(kept, 0, count);
    positions = Arrays.copyOf(from, count);
  }

  String letters() {
    return letters;
  }

  /** The index of the first letter at or after a position of the source. */
  int index(int position) {
    int found = Arrays.binarySearch(positions, position);
    return found < 0 ? -found - 1 : found;
  }

  /** The range of the source that holds these letters. */
  Range source(int from, int to) {
    return new Range(positions[from], positions[to - 1] + 1);
  }

  /** Whether a word may begin at this letter. Where a script has no spaces, one may anywhere. */
  boolean isBoundary(int index) {
    if (index == 0 || index == positions.length || positions[index] > positions[index - 1] + 1) {
      return true;
    }
    char before = source.charAt(positions[index - 1]);
    char after = source.charAt(positions[index]);
    return !Character.isLowSurrogate(after)
        && (Character.isDigit(before) != Character.isDigit(after)
            || isUnspaced(before)
            || isUnspaced(after));
  }

  /** The words between two letters, as ranges of {@link #letters}. */
  List<Range> words(int from, int to) {
    List<Range> words = new ArrayList<>();
    for (int start = from, end = from + 1; end <= to; end++) {
      if (end == to || isBoundary(end)) {
        words.add(new Range(start, end));
        start = end;
      }
    }
    return words;
  }

  List<String> words() {
    return words(0, letters.length()).stream().map(word -> word.of(letters)).toList();
  }

  /** Thai and its neighbours, Chinese, Japanese and Korean. */
  private static boolean isUnspaced(char c) {
    return (c >= 0xE00 && c <= 0x109F) || (c >= 0x1780 && c <= 0x17FF) || c >= 0x2E80;
  }
}
