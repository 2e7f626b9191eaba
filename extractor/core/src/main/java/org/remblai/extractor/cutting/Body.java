package org.remblai.extractor.cutting;


import java.util.List;
import java.util.regex.Pattern;
import org.remblai.extractor.text.Passage;
import org.remblai.extractor.text.Range;
import org.remblai.extractor.text.Spread;
import org.remblai.extractor.text.TaskPattern;

import org.remblai.common.page.CleanLine;

/** The lines of a spread that can belong to entries, numbered from 0. */
final class Body {
  private final List<Spread.Row> rows;
  private final Passage passage;
  private final int[] starts;
  private final int measure;

  Body(Spread spread, List<Spread.Row> rows) {
    this.rows = rows;
    passage = Passage.of(spread.text(), rows.stream().map(Spread.Row::range).toList());
    starts = new int[rows.size() + 1];
    for (int line = 0; line < rows.size(); line++) {
      starts[line + 1] = starts[line] + rows.get(line).range().length() + 1;
    }
    int[] lengths = rows.stream().mapToInt(row -> row.range().length()).sorted().toArray();
    measure = lengths.length == 0 ? 0 : lengths[lengths.length / 2];
  }

  int size() {
    return rows.size();
  }

  /** The length of a usual line. */
  int measure() {
    return measure;
  }

  CleanLine layout(int line) {
    return rows.get(line).layout();
  }

  /** Where a line begins in the spread. */
  int position(int line) {
    return rows.get(line).range().from();
  }

  String text(int line) {
    return passage.text().substring(starts[line], starts[line + 1] - 1);
  }

  Passage lines(int from, int to) {
    return passage.part(new Range(starts[from], starts[to] - 1));
  }

  boolean begins(int line, Pattern pattern) {
    return pattern.matcher(passage.text()).region(starts[line], passage.text().length()).lookingAt();
  }

  boolean begins(int line, TaskPattern pattern) {
    return pattern.beginsAt(passage.text(), starts[line]);
  }
}
