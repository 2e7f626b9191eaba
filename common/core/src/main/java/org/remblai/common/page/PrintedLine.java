package org.remblai.common.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A line that is not blank, with clean characters and what the layout says of it.
 *
 * @param role as the file states it
 * @param afterBlank whether a blank line precedes it
 */
record PrintedLine(
    MappedText mapped,
    int sheet,
    BlockRole role,
    boolean opensBlock,
    boolean afterBlank,
    int indent,
    @Nullable Box box,
    @Nullable String brokenWord) {

  private record Placed(Block block, Line line) {}

  String text() {
    return mapped.toString();
  }

  /** The text decides what the lines are, so that a layout with gaps loses nothing. */
  static List<PrintedLine> of(Page page) {
    Map<Integer, Placed> layout = layout(page);
    List<PrintedLine> lines = new ArrayList<>();
    String text = page.text();
    int sheet = 0;
    int offset = 0;
    boolean blank = false;
    Block lastBlock = null;
    for (int from = 0; from < text.length(); ) {
      int to = text.indexOf('\n', from);
      to = to < 0 ? text.length() : to;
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
                block == null ? BlockRole.BODY : block.role(),
                opensSheet || blank || !Objects.equals(block, lastBlock),
                blank && !opensSheet,
                clean.span(0, 0).start() - offset,
                placed == null ? null : placed.line().box(),
                placed == null ? null : placed.line().brokenWord()));
        lastBlock = block;
      }
      blank = clean.length() == 0;
      offset += text.codePointCount(from, to) + 1;
      from = to + 1;
    }
    return lines;
  }

  private static Map<Integer, Placed> layout(Page page) {
    Map<Integer, Placed> byStart = new HashMap<>();
    for (Sheet sheet : page.sheets()) {
      for (Block block : sheet.blocks()) {
        block.lines().forEach(line -> byStart.put(line.start(), new Placed(block, line)));
      }
    }
    return byStart;
  }
}
