package org.remblai.common.page;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of cleaned text. Printed lines that share a broken word make one, so that no line begins
 * in the middle of a word. So do all those of a table's row, with a space between its cells.
 *
 * @param start a {@code String} index into {@link CleanPage#text()}, as is {@code end}
 * @param sheet where it begins, numbered from 0
 * @param opensBlock whether it is the first of a sheet or a block, or follows a blank line
 * @param indent how many white-space characters led it in the original
 * @param boxes those of its printed lines, in order; none for plain text
 * @param labels those of the block in which it begins
 * @param cells from left to right; none unless it is a table's row
 * @param styles in order, by indices from the line's own start
 */
public record CleanLine(
    int start,
    int end,
    int sheet,
    boolean opensBlock,
    int indent,
    List<Box> boxes,
    List<String> labels,
    List<CellText> cells,
    List<StyledRun> styles) {

  /** A cell of a row, by indices from the line's own start. */
  public record CellText(int start, int end, TableCell cell) {}

  /** A line with no label, cell or style. */
  public CleanLine(int start, int end, int sheet, boolean opensBlock, int indent, List<Box> boxes) {
    this(start, end, sheet, opensBlock, indent, boxes, List.of(), List.of(), List.of());
  }

  /** The cell that holds a character, counted from the line's own start. */
  public @Nullable TableCell cellAt(int index) {
    for (CellText text : cells) {
      if (text.start() <= index && index < text.end()) {
        return text.cell();
      }
    }
    return null;
  }

  /** The style of a character, counted from the line's own start. */
  public TypeStyle styleAt(int index) {
    for (StyledRun run : styles) {
      if (run.start() <= index && index < run.end()) {
        return run.style();
      }
    }
    return TypeStyle.UNSTATED;
  }
}
