package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.List;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;

/**
 * Gathers ordered lines into blocks: they stay in one for as long as they share one in the file.
 */
final class BlockWriter {
  private final List<BlockDraft> blocks = new ArrayList<>();
  private final List<LineDraft> lines = new ArrayList<>();
  private List<SourceLine> before = List.of();

  private BlockWriter() {}

  static List<BlockDraft> write(List<LayoutUnit> units) {
    BlockWriter writer = new BlockWriter();
    for (LayoutUnit unit : units) {
      AlignedTable table = unit.table;
      if (table != null && table.hasCells()) {
        writer.close();
        writer.blocks.addAll(table.grid().cells(table.number()));
      } else if (table != null) {
        table.grid().joinedLines().forEach(writer::add);
      } else if (unit.fragments.isEmpty()) {
        writer.add(unit.source.line, List.of(unit.source));
      } else {
        writer.add(Fragment.join(unit.fragments));
      }
    }
    writer.close();
    return writer.blocks;
  }

  private void add(Fragment line) {
    List<SourceLine> sources = new ArrayList<>(List.of(line.source));
    // A marginal number's block would join every entry to the one before.
    line.pieces.stream()
        .filter(piece -> piece.text().chars().anyMatch(Character::isLetter))
        .forEach(piece -> sources.add(piece.source()));
    add(line.draft(true), sources);
  }

  private void add(LineDraft line, List<SourceLine> sources) {
    if (sources.stream()
        .noneMatch(one -> before.stream().anyMatch(other -> one.blockRank == other.blockRank))) {
      close();
    }
    before = sources;
    lines.add(line);
  }

  private void close() {
    if (!lines.isEmpty()) {
      BlockDraft block = before.get(0).block;
      boolean whole =
          block.lines().stream().filter(line -> !line.text().isBlank()).toList().equals(lines);
      blocks.add(
          new BlockDraft(
              block.role(),
              whole ? block.box() : null,
              List.copyOf(lines),
              block.labels(),
              block.cell()));
      lines.clear();
    }
  }
}
