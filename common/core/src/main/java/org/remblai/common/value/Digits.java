package org.remblai.common.value;

import java.util.ArrayList;
import java.util.List;
import org.remblai.common.passage.Range;

/** Whole numbers that are no amounts, such as the pages in an index. */
public final class Digits {
  private Digits() {}

  /** Every run of digits: in "12, 345" and in "12,345" there are two. */
  public static List<Range> runs(String text) {
    List<Range> runs = new ArrayList<>();
    for (int at = 0; at < text.length(); at++) {
      int from = at;
      while (at < text.length() && Character.isDigit(text.charAt(at))) {
        at++;
      }
      if (at > from) {
        runs.add(new Range(from, at));
      }
    }
    return runs;
  }

  public static boolean occurIn(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (Character.isDigit(text.charAt(at))) {
        return true;
      }
    }
    return false;
  }
}
