package org.remblai.common.page;

import org.remblai.common.failure.BadInputException;

/** A range of a page's original text, in code points; {@code end} is excluded. */
public record Span(int start, int end) {
  public Span {
    if (start < 0 || end < start) {
      throw new BadInputException(
          "the range " + start + " to " + end + " is impossible; give 0 <= start <= end");
    }
  }

  public boolean overlaps(int otherStart, int otherEnd) {
    return otherStart < end && start < otherEnd;
  }

  public String of(String text) {
    int from = text.offsetByCodePoints(0, start);
    return text.substring(from, text.offsetByCodePoints(from, end - start));
  }
}
