package org.remblai.common.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A line that is not blank, with clean characters and what the layout says of it.
 *
 * @param afterBlank whether a blank line precedes it
 */
record PrintedLine(
    MappedText mapped,
    int sheet,
    @Nullable Block block,
    boolean opensBlock,
    boolean afterBlank,
    int indent,
    @Nullable Box box,
    @Nullable String brokenWord) {

  private record Placed(Block block, Line line) {}

  String text() {
    return mapped.toString();
  }

  /** As the file states it. */
  BlockRole role() {
    return block == null ? BlockRole.BODY : block.role();
  }

  @Nullable TableCell cell() {
    return block == null ? null : block.cell();
  }

  /**
   * The text decides what the lines are, so that a layout with gaps loses nothing. Only a table's
   * row is parted by the layout, into the printed lines of its cells.
   */
  static List<PrintedLine> of(Page page) {
    NavigableMap<Integer, Placed> layout = layout(page);
    List<PrintedLine> lines = new ArrayList<>();
    String text = page.text();
    int sheet = 0;
    int offset = 0;
    boolean blank = false;
    Block lastBlock = null;
    for (int from = 0; from < text.length(); ) {
      int to = text.indexOf('\n', from);
      to = to < 0 ? text.length() : to;
      int length = text.codePointCount(from, to);
      Map.Entry<Integer, Placed> next = layout.higherEntry(offset);
      if (next != null
          && next.getKey() < offset + length
          && next.getValue().block().cell() != null) {
        length = next.getKey() - offset;
        to = text.offsetByCodePoints(from, length);
      }
      MappedText clean = Characters.clean(text, from, to, offset);
      if (clean.length() > 0) {
        boolean opensSheet = lines.isEmpty();
        for (; page.sheets().get(sheet).end() < offset; sheet++) {
          opensSheet = true;
        }
        Placed placed = layout.get(offset);
        Block block = placed == null ? null : placed.block();
        lines.add(
            new PrintedLine(
                clean,
                sheet,
                block,
                opensSheet || blank || !Objects.equals(block, lastBlock),
                blank && !opensSheet,
                clean.span(0, 0).start() - offset,
                placed == null ? null : placed.line().box(),
                placed == null ? null : placed.line().brokenWord()));
        lastBlock = block;
      }
      boolean endsLine = text.startsWith("\n", to);
      blank = clean.length() == 0 && endsLine && (from == 0 || text.charAt(from - 1) == '\n');
      offset += length + (endsLine ? 1 : 0);
      from = to + (endsLine ? 1 : 0);
    }
    return lines;
  }

  private static NavigableMap<Integer, Placed> layout(Page page) {
    NavigableMap<Integer, Placed> byStart = new TreeMap<>();
    for (Sheet sheet : page.sheets()) {
      for (Block block : sheet.blocks()) {
        block.lines().forEach(line -> byStart.put(line.start(), new Placed(block, line)));
      }
    }
    return byStart;
  }
}
