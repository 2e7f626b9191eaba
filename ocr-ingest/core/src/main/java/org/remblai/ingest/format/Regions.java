package org.remblai.ingest.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.TableCell;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;

/** The lines of a sheet in file order, to be put in the reading order that the file states. */
final class Regions {
  /** A block, or a group of them. {@code parent} is the group that holds it. */
  static final class Region {
    final String id;
    final BlockRole role;
    final List<String> labels;
    final @Nullable Region parent;
    @Nullable Box box;
    @Nullable TableCell cell;

    /** The number of the table that it is or lies in, or 0. */
    int table;

    Region(String id, BlockRole role, List<String> labels, @Nullable Region parent) {
      this.id = id;
      this.role = role == BlockRole.BODY && parent != null ? parent.role : role;
      this.labels =
          Stream.concat(labels.stream(), parent == null ? Stream.of() : parent.labels.stream())
              .filter(label -> !label.isBlank())
              .distinct()
              .toList();
      this.parent = parent;
      this.cell = parent == null ? null : parent.cell;
      this.table = parent == null ? 0 : parent.table;
    }
  }

  private record Placed(Region region, List<String> ids, LineDraft line) {}

  private final List<Placed> lines = new ArrayList<>();

  /** The role that a region's label names, in PAGE's vocabulary or in SegmOnto's. */
  static BlockRole role(String label) {
    return switch (label) {
      case "header", "RunningTitleZone" -> BlockRole.HEADER;
      case "footer", "catch-word", "signature-mark", "QuireMarksZone" -> BlockRole.FOOTER;
      case "page-number", "NumberingZone" -> BlockRole.PAGE_NUMBER;
      default -> BlockRole.BODY;
    };
  }

  /** {@code ids} are those by which a reading order may name the line or its words. */
  void add(Region region, List<String> ids, LineDraft line) {
    if (!line.text().isBlank()) {
      lines.add(new Placed(region, ids, line));
    }
  }

  int size() {
    return lines.size();
  }

  /** What the order does not name comes after what it does, in file order. */
  List<BlockDraft> inOrder(List<String> order) {
    Map<String, Integer> ranks = new HashMap<>();
    order.stream().filter(id -> !id.isEmpty()).forEach(id -> ranks.putIfAbsent(id, ranks.size()));
    lines.sort(Comparator.comparingInt(placed -> rank(placed, ranks)));
    List<BlockDraft> blocks = new ArrayList<>();
    Region last = null;
    for (Placed placed : lines) {
      if (placed.region() != last) {
        last = placed.region();
        blocks.add(
            new BlockDraft(
                last.cell == null ? last.role : BlockRole.BODY,
                last.box,
                new ArrayList<>(),
                last.labels,
                last.cell));
      }
      blocks.get(blocks.size() - 1).lines().add(placed.line());
    }
    return blocks;
  }

  /** A file may hold several orders, one after the other; the first to name the line decides. */
  private static int rank(Placed placed, Map<String, Integer> ranks) {
    int rank = Integer.MAX_VALUE;
    for (String id : placed.ids()) {
      rank = Math.min(rank, ranks.getOrDefault(id, rank));
    }
    for (Region region = placed.region(); region != null; region = region.parent) {
      if (ranks.containsKey(region.id)) {
        return Math.min(rank, ranks.get(region.id));
      }
    }
    return rank;
  }
}
