package org.remblai.aligner.voting;

import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Text;

/**
 * The pattern in which a value ends. Voters share habits that the truth does not, such as keeping a
 * title's full stop or filling a field that should stay empty, and no count of voices can undo a
 * habit that most of them have. The track record of each pattern can.
 */
final class EndingPattern {
  private static final int MARKS = 4;

  private EndingPattern() {}

  /** With "a" for words and "9" for digits: "U 28. 5030" ends in "9. 9". */
  static String pattern(ComparedValue value) {
    if (!(value instanceof Text)) {
      return value.isEmpty() ? "" : "filled";
    }
    int[] text = Text.codePoints(value);
    int[] marks = new int[MARKS];
    int first = MARKS;
    for (int i = text.length - 1; i >= 0 && first > 0; i--) {
      int mark = mark(text[i]);
      int after = first < MARKS ? marks[first] : 0;
      boolean betweenWords = mark == ' ' && after == 'a' && i > 0 && mark(text[i - 1]) == 'a';
      if (!betweenWords && !(mark == after && (mark == 'a' || mark == '9'))) {
        marks[--first] = mark;
      }
    }
    return new String(marks, first, MARKS - first);
  }

  private static int mark(int character) {
    return Character.isDigit(character) ? '9' : Character.isAlphabetic(character) ? 'a' : character;
  }
}
