package org.remblai.cli.read;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Block;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.CleanPage;
import org.remblai.common.page.Line;
import org.remblai.common.page.OcrEngine;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;
import org.remblai.common.page.Size;
import org.remblai.common.page.StyledRun;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TypeStyle;
import org.remblai.common.page.Word;
import org.remblai.common.passage.PrintedTable;
import org.remblai.common.passage.Spread;

/** A page as {@code read --json} shows it: text in place of offsets, so that it reads by itself. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record PageJson(
    String id,
    @Nullable String next,
    String text,
    List<AsideView> asides,
    List<SheetView> sheets,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<TableView> tables) {

  record TableView(int columns, List<CellView> cells) {}

  record CellView(int row, int column, int rowSpan, int columnSpan, boolean header, String text) {}

  record AsideView(BlockRole role, String text) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record SheetView(
      @Nullable Size size,
      @Nullable String image,
      @Nullable OcrEngine ocr,
      List<BlockView> blocks) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record BlockView(
      BlockRole role,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> labels,
      @Nullable TableCell cell,
      @Nullable Box box,
      List<LineView> lines) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record LineView(
      String text, @Nullable Box box, @Nullable Integer confidence, List<WordView> words) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record WordView(
      String text, @Nullable Box box, @Nullable Integer confidence, @Nullable TypeStyle style) {}

  static PageJson of(CleanPage clean) {
    Page page = clean.page();
    int[] original = page.text().codePoints().toArray();
    return new PageJson(
        page.id(),
        page.next(),
        clean.text(),
        clean.asides().stream().map(aside -> new AsideView(aside.role(), aside.text())).toList(),
        page.sheets().stream().map(sheet -> view(sheet, original)).toList(),
        tables(page));
  }

  private static List<TableView> tables(Page page) {
    if (page.sheets().stream()
        .flatMap(sheet -> sheet.blocks().stream())
        .allMatch(block -> block.cell() == null)) {
      return List.of();
    }
    return PrintedTable.of(new Spread(page, null)).stream()
        .map(
            table ->
                new TableView(table.columns(), table.cells().stream().map(PageJson::view).toList()))
        .toList();
  }

  private static CellView view(PrintedTable.Cell cell) {
    TableCell at = cell.place();
    return new CellView(
        at.row(), at.column(), at.rowSpan(), at.columnSpan(), at.header(), cell.text());
  }

  private static SheetView view(Sheet sheet, int[] original) {
    NavigableMap<Integer, StyledRun> styles = new TreeMap<>();
    sheet.styles().forEach(run -> styles.put(run.start(), run));
    List<BlockView> blocks = new ArrayList<>();
    for (Block block : sheet.blocks()) {
      List<LineView> lines =
          block.lines().stream().map(line -> view(line, original, styles)).toList();
      blocks.add(new BlockView(block.role(), block.labels(), block.cell(), block.box(), lines));
    }
    return new SheetView(sheet.size(), sheet.image(), sheet.ocr(), blocks);
  }

  private static LineView view(Line line, int[] original, NavigableMap<Integer, StyledRun> styles) {
    List<WordView> words = new ArrayList<>();
    for (Word word : line.words()) {
      String text = new String(original, word.start(), word.end() - word.start());
      Map.Entry<Integer, StyledRun> run = styles.floorEntry(word.start());
      TypeStyle style =
          run != null && word.start() < run.getValue().end() ? run.getValue().style() : null;
      words.add(new WordView(text, word.box(), word.confidence(), style));
    }
    String text = new String(original, line.start(), line.end() - line.start());
    return new LineView(text, line.box(), line.confidence(), words);
  }
}
