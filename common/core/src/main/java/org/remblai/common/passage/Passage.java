package org.remblai.common.passage;

import java.util.Arrays;
import java.util.List;

/** Some lines of a {@link Spread}, read as one text, which knows where each character stands. */
public final class Passage {
  private final String text;
  private final int[] positions;

  private Passage(String text, int[] positions) {
    this.text = text;
    this.positions = positions;
  }

  /** These ranges of a spread's text, one to a line. */
  public static Passage of(String spread, List<Range> lines) {
    StringBuilder text = new StringBuilder();
    int[] positions = new int[lines.stream().mapToInt(line -> line.length() + 1).sum()];
    for (Range line : lines) {
      for (int i = 0; i <= line.length(); i++) {
        positions[text.length() + i] = line.from() + i;
      }
      text.append(spread, line.from(), line.to()).append('\n');
    }
    return new Passage(text.substring(0, Math.max(0, text.length() - 1)), positions);
  }

  public String text() {
    return text;
  }

  public Range all() {
    return new Range(0, text.length());
  }

  public Passage part(Range range) {
    return new Passage(range.of(text), Arrays.copyOfRange(positions, range.from(), range.to()));
  }

  /** The same passage on one line. */
  public Passage flat() {
    return new Passage(text.replace('\n', ' '), positions);
  }

  /** Where a range of this text, which must not be empty, stands in the spread. */
  public Range inSpread(Range range) {
    return new Range(positions[range.from()], positions[range.to() - 1] + 1);
  }

  /** Where the whole passage stands in the spread. */
  public Range extent() {
    return text.isEmpty() ? all() : inSpread(all());
  }
}
