package org.remblai.cli.read;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Block;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.CleanPage;
import org.remblai.common.page.Line;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;
import org.remblai.common.page.Size;
import org.remblai.common.page.Word;

/** A page as {@code read --json} shows it: text in place of offsets, so that it reads by itself. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record PageJson(
    String id, @Nullable String next, String text, List<AsideView> asides, List<SheetView> sheets) {

  record AsideView(BlockRole role, String text) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record SheetView(@Nullable Size size, @Nullable String image, List<BlockView> blocks) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record BlockView(BlockRole role, @Nullable Box box, List<LineView> lines) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record LineView(
      String text, @Nullable Box box, @Nullable Integer confidence, List<WordView> words) {}

  @JsonInclude(JsonInclude.Include.NON_NULL)
  record WordView(String text, @Nullable Box box, @Nullable Integer confidence) {}

  static PageJson of(CleanPage clean) {
    Page page = clean.page();
    int[] original = page.text().codePoints().toArray();
    return new PageJson(
        page.id(),
        page.next(),
        clean.text(),
        clean.asides().stream().map(aside -> new AsideView(aside.role(), aside.text())).toList(),
        page.sheets().stream().map(sheet -> view(sheet, original)).toList());
  }

  private static SheetView view(Sheet sheet, int[] original) {
    List<BlockView> blocks = new ArrayList<>();
    for (Block block : sheet.blocks()) {
      List<LineView> lines = block.lines().stream().map(line -> view(line, original)).toList();
      blocks.add(new BlockView(block.role(), block.box(), lines));
    }
    return new SheetView(sheet.size(), sheet.image(), blocks);
  }

  private static LineView view(Line line, int[] original) {
    List<WordView> words = new ArrayList<>();
    for (Word word : line.words()) {
      String text = new String(original, word.start(), word.end() - word.start());
      words.add(new WordView(text, word.box(), word.confidence()));
    }
    String text = new String(original, line.start(), line.end() - line.start());
    return new LineView(text, line.box(), line.confidence(), words);
  }
}
