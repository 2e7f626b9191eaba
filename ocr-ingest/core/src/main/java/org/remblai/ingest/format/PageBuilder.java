package org.remblai.ingest.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.page.Block;
import org.remblai.common.page.Box;
import org.remblai.common.page.Line;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;
import org.remblai.common.page.StyledRun;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TextDigest;
import org.remblai.common.page.TypeStyle;
import org.remblai.common.page.Word;
import org.remblai.common.task.Unit;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** Joins sheets into a page's text, and gives each part its offsets. */
public final class PageBuilder {
  private final String name;
  private final StringBuilder text = new StringBuilder();
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<StyledRun> styles = new ArrayList<>();
  private final StringBuilder inFileOrder = new StringBuilder();
  private boolean rearranged;
  private int tables;
  private int length;
  private int limit;

  /** {@code name} is what to call the page in a message. */
  public PageBuilder(String name, Unit unit) {
    this.name = name;
    limit = unit == Unit.DOCUMENT ? OcrLimits.PLAIN_DOCUMENT_CHARACTERS : OcrLimits.CHARACTERS;
  }

  /** Adds a sheet. An {@code image} that is given wins over the one that the parsed names. */
  public void add(ParsedSheet parsed, @Nullable String image) {
    if (!sheets.isEmpty()) {
      append("\n");
    }
    int start = length;
    int firstChar = text.length();
    String fileOrder = null;
    if (parsed instanceof ParsedSheet.LaidOut laidOut) {
      limit = OcrLimits.CHARACTERS;
      List<Block> blocks = set(laidOut.blocks(), start);
      String scan = image == null ? laidOut.image() : image;
      sheets.add(new Sheet(start, length, laidOut.size(), scan, blocks, styles, laidOut.ocr()));
      fileOrder = laidOut.fileOrder();
      styles.clear();
    } else {
      String listed = parsed instanceof ParsedSheet.Plain plain ? plain.text() : "";
      // Neither a database's text nor a web page can hold a zero.
      append(listed.replace("\0", ""));
      fileOrder = listed.indexOf('\0') < 0 ? null : listed;
      sheets.add(new Sheet(start, length, null, image, List.of()));
    }
    if (fileOrder != null && !rearranged) {
      rearranged = true;
      inFileOrder.append(text, 0, firstChar);
    }
    if (rearranged) {
      inFileOrder.append(fileOrder == null ? text.substring(firstChar) : fileOrder);
    }
  }

  public Page page(String id, @Nullable String next) {
    String digest = rearranged ? TextDigest.of(inFileOrder) : null;
    return new Page(
        id,
        text.toString(),
        next,
        sheets,
        digest == null || digest.equals(TextDigest.of(text)) ? null : digest);
  }

  private List<Block> set(List<BlockDraft> drafts, int sheetStart) {
    List<Block> blocks = new ArrayList<>();
    int tablesBefore = tables;
    TableCell before = null;
    for (BlockDraft draft : drafts) {
      TableCell cell = draft.cell();
      List<Line> lines = new ArrayList<>();
      Box around = null;
      for (LineDraft lineDraft : draft.lines()) {
        if (!lineDraft.text().isBlank()) {
          append(length > sheetStart ? separator(before, cell) : "");
          before = cell;
          Line line = set(lineDraft);
          lines.add(line);
          around = Box.around(around, line.box());
        }
      }
      if (!lines.isEmpty()) {
        TableCell onPage = cell == null ? null : cell.inTable(tablesBefore + cell.table());
        tables = Math.max(tables, onPage == null ? 0 : onPage.table());
        blocks.add(
            new Block(
                draft.role(),
                draft.box() == null ? around : draft.box(),
                lines,
                draft.labels(),
                onPage));
      }
    }
    return blocks;
  }

  /** A row of a table is one line, with tabs between its cells. */
  private static String separator(@Nullable TableCell before, @Nullable TableCell cell) {
    if (before == null || cell == null || !before.sharesRowWith(cell)) {
      return "\n";
    }
    return before.equals(cell) ? " " : "\t";
  }

  private Line set(LineDraft draft) {
    String line = draft.text().strip().replace('\n', ' ').replace('\r', ' ');
    List<Word> words = new ArrayList<>(draft.words().size());
    int index = 0;
    int offset = length;
    for (WordDraft word : draft.words()) {
      String spelling = word.text().strip();
      // A corrected line may no longer hold the words that the engine read.
      int at = spelling.isEmpty() ? -1 : line.indexOf(spelling, index);
      if (at >= 0) {
        int start = offset + line.codePointCount(index, at);
        index = at + spelling.length();
        offset = start + line.codePointCount(at, index);
        words.add(new Word(start, offset, word.box(), word.confidence()));
        style(start, offset, word.style());
      }
    }
    int start = length;
    append(line);

    return new Line(start, length, draft.extent(), draft.confidence(), words, draft.brokenWord());
  }

  /** Words in one style make one run, with the space between them. */
  private void style(int start, int end, TypeStyle style) {
    StyledRun last = styles.isEmpty() ? null : styles.get(styles.size() - 1);
    if (last != null && last.style().equals(style) && start <= last.end() + 1) {
      styles.set(styles.size() - 1, new StyledRun(last.start(), end, style));
    } else if (!style.equals(TypeStyle.UNSTATED)) {
      styles.add(new StyledRun(start, end, style));
    }
  }

  private void append(String more) {
    length += more.codePointCount(0, more.length());
    if (length > limit) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s: a page or document is over the limit of %,d characters; split it",
              name,
              limit));
    }
    text.append(more);
  }
}
