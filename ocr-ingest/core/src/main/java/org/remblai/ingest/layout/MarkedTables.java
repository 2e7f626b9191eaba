package org.remblai.ingest.layout;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.remblai.common.page.Box;
import org.remblai.common.page.TableCell;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** The tables whose cells a file marks, though it may list them column by column. */
final class MarkedTables {
  private MarkedTables() {}

  /** Each table stands where its first cell does, row by row and with one block for a cell. */
  static List<BlockDraft> inRows(List<BlockDraft> blocks) {
    Map<Integer, List<BlockDraft>> tables =
        blocks.stream()
            .filter(block -> block.cell() != null && !text(block).isBlank())
            .collect(Collectors.groupingBy(block -> cell(block).table()));
    Set<Integer> frames = new HashSet<>();
    tables.forEach(
        (number, cells) -> {
          if (isFrame(cells)) {
            frames.add(number);
          }
        });
    List<BlockDraft> ordered = new ArrayList<>();
    for (BlockDraft block : blocks) {
      if (block.cell() == null || frames.contains(cell(block).table())) {
        ordered.add(block.in(null));
      } else if (tables.containsKey(cell(block).table())) {
        ordered.addAll(withHeader(sorted(requireNonNull(tables.remove(cell(block).table())))));
      }
    }
    return ordered;
  }

  /** One row of many lines only sets columns of text side by side. */
  private static boolean isFrame(List<BlockDraft> table) {
    return table.stream().allMatch(block -> cell(block).row() == cell(table.get(0)).row())
        && table.stream().mapToInt(block -> block.lines().size()).sum() > 10
        && table.stream().map(block -> cell(block).column()).distinct().count() <= 4;
  }

  private static List<BlockDraft> sorted(List<BlockDraft> table) {
    Map<List<Integer>, BlockDraft> byPlace = new LinkedHashMap<>();
    table.stream()
        .sorted(
            Comparator.<BlockDraft>comparingInt(block -> cell(block).row())
                .thenComparingInt(block -> cell(block).column()))
        .forEach(
            block ->
                byPlace.merge(
                    List.of(cell(block).row(), cell(block).column()), block, MarkedTables::merged));
    return List.copyOf(byPlace.values());
  }

  private static BlockDraft merged(BlockDraft one, BlockDraft other) {
    List<LineDraft> lines = Stream.concat(one.lines().stream(), other.lines().stream()).toList();
    return new BlockDraft(
        one.role(), Box.around(one.box(), other.box()), lines, one.labels(), one.cell());
  }

  /**
   * Unless some cells are said to be headers, the first row is one if it has only words, and stands
   * over figures or differs from the rest by its bold type or its capitals.
   */
  static List<BlockDraft> withHeader(List<BlockDraft> table) {
    int top = cell(table.get(0)).row();
    List<BlockDraft> first = table.stream().filter(block -> cell(block).row() == top).toList();
    List<BlockDraft> rest = table.subList(first.size(), table.size());
    if (first.size() < 2
        || rest.isEmpty()
        || table.stream().anyMatch(block -> cell(block).header())
        || first.stream().anyMatch(block -> hasDigit(block) || text(block).endsWith(":"))) {
      return table;
    }
    boolean overFigures =
        first.stream()
            .anyMatch(
                head ->
                    most(
                        rest.stream()
                            .filter(block -> cell(block).column() == cell(head).column())
                            .toList(),
                        MarkedTables::hasDigit));
    boolean setApart =
        Stream.<Predicate<BlockDraft>>of(
                MarkedTables::isBold,
                block -> text(block).chars().noneMatch(Character::isLowerCase))
            .anyMatch(test -> first.stream().allMatch(test) && most(rest, test.negate()));
    if (!overFigures && !setApart) {
      return table;
    }
    return Stream.concat(
            first.stream().map(block -> block.in(cell(block).asHeader())), rest.stream())
        .toList();
  }

  private static boolean most(List<BlockDraft> cells, Predicate<BlockDraft> test) {
    return !cells.isEmpty() && cells.stream().filter(test).count() >= 0.8 * cells.size();
  }

  private static boolean isBold(BlockDraft block) {
    List<WordDraft> words = block.lines().stream().flatMap(line -> line.words().stream()).toList();
    return !words.isEmpty() && words.stream().allMatch(word -> word.style().bold());
  }

  private static boolean hasDigit(BlockDraft block) {
    return text(block).chars().anyMatch(Character::isDigit);
  }

  private static String text(BlockDraft block) {
    return block.lines().stream().map(LineDraft::text).collect(Collectors.joining(" ")).strip();
  }

  private static TableCell cell(BlockDraft block) {
    return requireNonNull(block.cell());
  }
}
