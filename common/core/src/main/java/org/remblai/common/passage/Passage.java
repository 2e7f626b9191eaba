package org.remblai.common.passage;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Some lines of a {@link Spread}, read as one text, which knows where each character stands. */
public final class Passage {
  private final String text;
  private final int[] positions;
  private final @Nullable Spread spread;

  /** Found when first asked for, and shared with the parts of this passage. */
  private final AtomicReference<List<PrintedTable>> tables;

  private Passage(
      String text,
      int[] positions,
      @Nullable Spread spread,
      AtomicReference<List<PrintedTable>> tables) {
    this.spread = spread;
    this.tables = tables;
    this.text = text;
    this.positions = positions;
  }

  /** These ranges of a spread's text, one to a line. */
  public static Passage of(Spread spread, List<Range> lines) {
    Passage passage = of(spread.text(), lines);
    return new Passage(passage.text, passage.positions, spread, passage.tables);
  }

  /** These ranges of a text that has no layout, and so no gaps between columns. */
  public static Passage of(String spread, List<Range> lines) {
    StringBuilder text = new StringBuilder();
    int[] positions = new int[lines.stream().mapToInt(line -> line.length() + 1).sum()];
    for (Range line : lines) {
      for (int i = 0; i <= line.length(); i++) {
        positions[text.length() + i] = line.from() + i;
      }
      text.append(spread, line.from(), line.to()).append('\n');
    }
    return new Passage(
        text.substring(0, Math.max(0, text.length() - 1)),
        positions,
        null,
        new AtomicReference<>());
  }

  public String text() {
    return text;
  }

  /**
   * The text as amounts are read in it: the same, but with a tab for each space that stands for a
   * gap between columns or for a line's end.
   */
  public String withGaps() {
    char[] gapped = text.toCharArray();
    for (int i = text.indexOf(' '); spread != null && i >= 0; i = text.indexOf(' ', i + 1)) {
      gapped[i] = spread.withGaps().startsWith(" ", positions[i]) ? ' ' : '\t';
    }
    return new String(gapped);
  }

  /** All the tables of its spread. */
  public List<PrintedTable> tables() {
    if (tables.get() == null) {
      tables.set(spread == null ? List.of() : PrintedTable.of(spread));
    }
    return requireNonNull(tables.get());
  }

  /** Another range of its spread. */
  public Passage at(Range range) {
    return of(requireNonNull(spread), List.of(range));
  }

  /** Whether it has the character at a position of the spread. */
  public boolean holds(int position) {
    return Arrays.binarySearch(positions, 0, text.length(), position) >= 0;
  }

  public Range all() {
    return new Range(0, text.length());
  }

  public Passage part(Range range) {
    return new Passage(
        range.of(text), Arrays.copyOfRange(positions, range.from(), range.to()), spread, tables);
  }

  /** The same passage on one line. */
  public Passage flat() {
    return new Passage(text.replace('\n', ' '), positions, spread, tables);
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
