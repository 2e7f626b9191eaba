package org.remblai.ingest.format;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.OcrEngine;
import org.remblai.common.page.Size;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** One ocr_page. Every level below it is optional, so text is kept wherever it stands. */
final class HocrSheet {
  private static final String NUMBER = "\\s+(-?[\\d.]+)";
  private static final Pattern BBOX = Pattern.compile("\\bbbox" + NUMBER.repeat(4));
  private static final Pattern CONFIDENCE = Pattern.compile("\\bx_wconf" + NUMBER);
  private static final Pattern FONT_SIZE = Pattern.compile("\\bx_fsize" + NUMBER);
  private static final Set<String> GROUPS =
      Set.of("ocr_page", "ocr_carea", "ocr_column", "ocr_par", "ocr_line");
  private static final Pattern IMAGE =
      Pattern.compile("(?:^|;)\\s*image\\s+(?:\"([^\"]*)\"|([^;\\s]+))");
  private static final Pattern ENGINE =
      Pattern.compile("\\bx_engine \"([^\"]*)\" \"([^\"]*)\" \"([^\"]*)\"");
  private static final Pattern SPACES = Pattern.compile("\\s+");

  /** Tesseract gives the last four to single lines: its ocr_header is a heading in the body. */
  private static final Set<String> LINES =
      Set.of("ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat");

  private final List<BlockDraft> blocks = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private List<LineDraft> lines = new ArrayList<>();
  private List<WordDraft> words = new ArrayList<>();
  private BlockRole role = BlockRole.BODY;
  private List<String> labels = List.of();
  private int tables;
  private @Nullable CellGrid grid;
  private @Nullable TableCell cell;
  private boolean afterWord;

  private HocrSheet() {}

  static ParsedSheet read(Element page) {
    if (page.hasAttr("data-failure")) {
      return new ParsedSheet.Unreadable(page.attr("data-failure"));
    }
    HocrSheet sheet = new HocrSheet();
    sheet.children(page);
    sheet.endBlock();
    Box box = box(page);
    Size size =
        box == null
            ? new Size(0, 0, Size.LengthUnit.PIXEL)
            : Numbers.size(box.right(), box.bottom(), Size.LengthUnit.PIXEL);
    Matcher image = IMAGE.matcher(page.attr("title"));
    String name = image.find() ? Objects.requireNonNullElse(image.group(1), image.group(2)) : null;
    Matcher engine = ENGINE.matcher(page.attr("title"));
    OcrEngine ocr =
        engine.find() ? new OcrEngine(engine.group(1), engine.group(2), engine.group(3)) : null;
    return new ParsedSheet.LaidOut(size, name, sheet.blocks, false, null, ocr);
  }

  private void children(Element parent) {
    for (Node node : parent.childNodes()) {
      if (node instanceof TextNode run) {
        text.append(run.getWholeText());
        afterWord = false;
      } else if (node instanceof Element element && !isAlternative(element)) {
        element(element);
      }
    }
  }

  private void element(Element element) {
    if (element.hasClass("ocrx_word") || element.hasClass("ocr_word")) {
      word(element);
    } else if (element.nameIs("table") || element.nameIs("td") || element.nameIs("th")) {
      tablePart(element);
    } else if (isLine(element)) {
      endLine(null);
      children(element);
      endLine(element);
    } else if (element.nameIs("br")) {
      endLine(null);
    } else if (element.isBlock() || roleOf(element) != BlockRole.BODY) {
      endBlock();
      if (grid != null && element.nameIs("tr")) {
        grid.nextRow();
      }
      BlockRole outer = role;
      role = outer == BlockRole.BODY ? roleOf(element) : outer;
      List<String> outerLabels = labels;
      labels = Stream.concat(labelsOf(element), labels.stream()).distinct().toList();
      children(element);
      endBlock();
      role = outer;
      labels = outerLabels;
    } else {
      children(element);
    }
  }

  /** A table or a cell. A table within a cell is only that cell's text. */
  private void tablePart(Element element) {
    endBlock();
    CellGrid outerGrid = grid;
    TableCell outerCell = cell;
    if (element.nameIs("table")) {
      grid = cell == null ? new CellGrid(++tables) : null;
    } else if (grid != null) {
      boolean header =
          element.nameIs("th")
              && element.siblingElements().stream()
                  .noneMatch(other -> other.nameIs("td") && other.hasText());
      cell =
          grid.nextCell(
              Numbers.parse(element.attr("rowspan")),
              Numbers.parse(element.attr("colspan")),
              header || element.closest("thead") != null);
    }
    children(element);
    endLine(isLine(element) ? element : null);
    endBlock();
    grid = outerGrid;
    cell = outerCell;
  }

  private void word(Element element) {
    StringBuilder spelling = new StringBuilder();
    spell(element, spelling);
    // With an element for each character, the white space between them is only indentation.
    boolean byCharacter = element.childrenSize() > 0 && element.child(0).hasClass("ocrx_cinfo");
    String word = SPACES.matcher(spelling).replaceAll(byCharacter ? "" : " ");
    text.append(afterWord ? " " : "").append(word);
    words.add(new WordDraft(word, box(element), confidence(element), style(element)));
    afterWord = true;
  }

  private static void spell(Element parent, StringBuilder spelling) {
    for (Node node : parent.childNodes()) {
      if (node instanceof TextNode run) {
        spelling.append(run.getWholeText());
      } else if (node instanceof Element element && !isAlternative(element)) {
        spell(element, spelling);
      }
    }
  }

  private void endLine(@Nullable Element line) {
    String spaced = SPACES.matcher(text).replaceAll(" ");
    lines.add(
        line == null
            ? new LineDraft(spaced, null, words)
            : new LineDraft(spaced, box(line), confidence(line), words, null));
    text.setLength(0);
    words = new ArrayList<>();
  }

  private void endBlock() {
    endLine(null);
    blocks.add(new BlockDraft(role, null, lines, labels, cell));
    lines = new ArrayList<>();
  }

  private static boolean isLine(Element element) {
    return !Collections.disjoint(element.classNames(), LINES)
        && element.children().stream()
            .allMatch(child -> child.selectFirst(".ocr_line, .ocrx_line") == null);
  }

  /** A reading that the engine rejected: the standard's del, or one of Tesseract's choices. */
  private static boolean isAlternative(Element element) {
    return element.nameIs("del")
        || element.id().startsWith("lstm_choices_")
        || element.id().startsWith("timestep")
        || element.hasClass("ocr_symbol");
  }

  private static BlockRole roleOf(Element element) {
    if (element.hasClass("ocr_pageno")) {
      return BlockRole.PAGE_NUMBER;
    }
    return element.hasClass("ocr_header")
        ? BlockRole.HEADER
        : element.hasClass("ocr_footer") ? BlockRole.FOOTER : BlockRole.BODY;
  }

  /** A class such as ocr_caption, without its prefix. Those that only group text say nothing. */
  private static Stream<String> labelsOf(Element element) {
    return element.classNames().stream()
        .filter(name -> name.startsWith("ocr_") && !GROUPS.contains(name))
        .map(name -> name.substring("ocr_".length()));
  }

  private static TypeStyle style(Element word) {
    Matcher size = FONT_SIZE.matcher(word.attr("title"));
    TypeStyle style =
        new TypeStyle(
            size.find() ? Numbers.parse(size.group(1)) : 0,
            word.hasClass("bold"),
            word.hasClass("italic"),
            false);
    for (Element inner = word.firstElementChild();
        inner != null;
        inner = inner.firstElementChild()) {
      boolean bold = inner.nameIs("strong") || inner.nameIs("b");
      style = new TypeStyle(0, bold, inner.nameIs("em") || inner.nameIs("i"), false).within(style);
    }
    return style;
  }

  private static @Nullable Box box(Element element) {
    Matcher box = BBOX.matcher(element.attr("title"));
    if (!box.find()) {
      return null;
    }
    return Numbers.box(
        Numbers.parse(box.group(1)),
        Numbers.parse(box.group(2)),
        Numbers.parse(box.group(3)),
        Numbers.parse(box.group(4)));
  }

  private static @Nullable Integer confidence(Element element) {
    Matcher confidence = CONFIDENCE.matcher(element.attr("title"));
    return confidence.find() ? Numbers.percent(Numbers.parse(confidence.group(1))) : null;
  }
}
