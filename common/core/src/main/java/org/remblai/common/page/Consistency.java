package org.remblai.common.page;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/** What a page must satisfy. Pages also arrive as JSON, where anything may be missing. */
final class Consistency {
  private static final int LONGEST_ID = 500;

  private Consistency() {}

  static void checkId(@Nullable String id) {
    if (id == null || id.isBlank()) {
      throw new BadInputException("a page has no id; give it one, such as vol2/0001");
    }
    if (id.length() > LONGEST_ID || id.codePoints().anyMatch(Consistency::unprintable)) {
      throw new BadInputException(
          "a page's id has control characters or over " + LONGEST_ID + " characters; rename it");
    }
  }

  static void checkConfidence(@Nullable Integer confidence) {
    if (confidence != null && (confidence < 0 || confidence > 100)) {
      throw new BadInputException("a confidence is " + confidence + "; give one from 0 to 100");
    }
  }

  static <T> List<T> copy(@Nullable List<T> parts) {
    if (parts == null) {
      return List.of();
    }
    for (T part : parts) {
      if (part == null) {
        throw new BadInputException("a page lists null among its parts; leave it out");
      }
    }
    return List.copyOf(parts);
  }

  /** The sheets of a page, once it is sure that each part lies in its parent, after the last. */
  static List<Sheet> checked(String id, @Nullable String text, @Nullable List<Sheet> given) {
    if (text == null) {
      throw new BadInputException("page " + id + " has no text; give \"\" for a blank page");
    }
    int length = text.codePointCount(0, text.length());
    List<Sheet> sheets = copy(given);
    if (sheets.isEmpty()) {
      return List.of(new Sheet(0, length, null, null, List.of()));
    }
    int sheetStart = 0;
    for (Sheet sheet : sheets) {
      if (sheet.start() != sheetStart) {
        throw sheetsDisagree(id);
      }
      sheetStart = place(id, "sheet", sheet.start(), sheet.end(), sheetStart, length) + 1;
      checkLines(id, sheet);
    }
    if (sheetStart != length + 1) {
      throw sheetsDisagree(id);
    }
    return sheets;
  }

  private static void checkLines(String id, Sheet sheet) {
    int styleFloor = sheet.start();
    for (StyledRun run : sheet.styles()) {
      styleFloor = place(id, "style", run.start(), run.end(), styleFloor, sheet.end());
    }
    int lineFloor = sheet.start();
    for (Block block : sheet.blocks()) {
      for (Line line : block.lines()) {
        lineFloor = place(id, "line", line.start(), line.end(), lineFloor, sheet.end());
        int wordFloor = line.start();
        for (Word word : line.words()) {
          wordFloor = place(id, "word", word.start(), word.end(), wordFloor, line.end());
        }
      }
    }
  }

  private static int place(String id, String part, int start, int end, int floor, int ceiling) {
    if (start < floor || end < start || end > ceiling) {
      throw new BadInputException(
          "page %s: the %s from %s to %s is not within %s to %s; list parts in order, in code points"
              .formatted(id, part, start, end, floor, ceiling));
    }
    return end;
  }

  private static BadInputException sheetsDisagree(String id) {
    return new BadInputException(
        "page " + id + ": its sheets do not cover its text; part them by exactly one line break");
  }

  private static boolean unprintable(int codePoint) {
    return Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE;
  }
}
