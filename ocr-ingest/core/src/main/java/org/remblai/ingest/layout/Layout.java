package org.remblai.ingest.layout;

import java.util.List;
import org.remblai.ingest.format.ParsedSheet;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;

/**
 * Mends the lines, tables and reading order of a sheet. Each step changes only what the boxes
 * contradict, since an engine that saw the rules and pictures of a page often knows better.
 *
 * <ol>
 *   <li>Lines are cut at their wide gaps into {@link Fragment}s.
 *   <li>Gaps that stand one under another make a {@link Gutter}.
 *   <li>Fragments that no gutter parts are joined, whichever block they came from.
 *   <li>{@link Facing} tells a gutter between columns from one within an {@link AlignedTable}.
 *   <li>{@link ReadingOrder} puts lines and tables in order.
 * </ol>
 */
public final class Layout {
  /** A sheet with more is a map or noise, and is left as it is. */
  private static final int MOST_FRAGMENTS = 20_000;

  private Layout() {}

  public static ParsedSheet of(ParsedSheet parsed) {
    if (!(parsed instanceof ParsedSheet.LaidOut sheet)) {
      return parsed;
    }
    List<BlockDraft> marked = MarkedTables.inRows(sheet.blocks());
    List<BlockDraft> mended = mended(marked);
    // A stated order can only gain the tables that follow it.
    boolean overruled =
        sheet.ordered()
            && (cells(mended) == cells(marked)
                || !BlockDraft.letters(mended).equals(BlockDraft.letters(marked)));
    return sheet.rearranged(overruled ? marked : mended);
  }

  private static long cells(List<BlockDraft> blocks) {
    return blocks.stream().filter(block -> block.cell() != null).count();
  }

  private static List<BlockDraft> mended(List<BlockDraft> blocks) {
    SheetLines source = new SheetLines(blocks);
    if (source.fragments().size() > MOST_FRAGMENTS) {
      return blocks;
    }
    FragmentIndex fragments = new FragmentIndex(source.fragments());
    List<Gutter> gutters = Gutter.find(fragments);
    FragmentIndex lines = new FragmentIndex(LineJoiner.join(fragments, gutters));
    List<Facing> facings = Facing.of(gutters, lines);
    int marked =
        blocks.stream().mapToInt(b -> b.cell() == null ? 0 : b.cell().table()).max().orElse(0);
    List<AlignedTable> tables = AlignedTable.find(facings, lines, marked);
    return BlockWriter.write(ReadingOrder.of(lines, source.unplaced(), tables, facings));
  }
}
