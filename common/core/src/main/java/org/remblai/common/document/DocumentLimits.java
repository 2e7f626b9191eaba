package org.remblai.common.document;

import java.util.Locale;
import org.remblai.common.failure.BadInputException;

/** The most that one document may hold. Past these it is refused, before any work is done on it. */
public final class DocumentLimits {
  /** Levels of lists and objects. */
  public static final int DEPTH = 100;

  /** Characters in a compared value. */
  public static final int TEXT = 100_000;

  /** Items in a list. */
  public static final int LIST = 250_000;

  private DocumentLimits() {}

  public static void checkDepth(int depth) {
    check(depth, DEPTH, "lists and objects are nested %,d deep", "flatten the document");
  }

  public static void checkText(String text) {
    if (text.length() > TEXT) {
      check(
          text.codePointCount(0, text.length()),
          TEXT,
          "a value has %,d characters",
          "split it, or leave its field out of compare.fields");
    }
  }

  public static void checkList(int items) {
    check(items, LIST, "a list has %,d items", "split it into pages");
  }

  private static void check(int size, int limit, String fact, String remedy) {
    if (size > limit) {
      throw new BadInputException(
          String.format(Locale.ROOT, fact + ", and the limit is %,d; %s", size, limit, remedy));
    }
  }
}
