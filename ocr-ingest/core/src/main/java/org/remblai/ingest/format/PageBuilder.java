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
import org.remblai.common.page.TypeStyle;
import org.remblai.common.page.Word;
import org.remblai.common.task.Unit;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** Sets leaves one after the other into a page's text, and gives each part its offsets. */
public final class PageBuilder {
  private final String name;
  private final StringBuilder text = new StringBuilder();
  private final List<Sheet> sheets = new ArrayList<>();
  private final List<StyledRun> styles = new ArrayList<>();
  private int length;
  private int limit;

  /** {@code name} is what to call the page in a message. */
  public PageBuilder(String name, Unit unit) {
    this.name = name;
    limit = unit == Unit.DOCUMENT ? OcrLimits.PLAIN_DOCUMENT_CHARACTERS : OcrLimits.CHARACTERS;
  }

  /** Adds a sheet. An {@code image} that is given wins over the one that the leaf names. */
  public void add(ParsedSheet leaf, @Nullable String image) {
    if (!sheets.isEmpty()) {
      append("\n");
    }
    int start = length;
    if (leaf instanceof ParsedSheet.LaidOut laidOut) {
      limit = OcrLimits.CHARACTERS;
      List<Block> blocks = set(laidOut.blocks(), start);
      String scan = image == null ? laidOut.image() : image;
      sheets.add(new Sheet(start, length, laidOut.size(), scan, blocks, styles));
      styles.clear();
    } else {
      append(leaf instanceof ParsedSheet.Plain plain ? plain.text() : "");
      sheets.add(new Sheet(start, length, null, image, List.of()));
    }
  }

  public Page page(String id, @Nullable String next) {
    return new Page(id, text.toString(), next, sheets);
  }

  private List<Block> set(List<BlockDraft> drafts, int sheetStart) {
    List<Block> blocks = new ArrayList<>();
    for (BlockDraft draft : drafts) {
      List<Line> lines = new ArrayList<>();
      Box around = null;
      for (LineDraft lineDraft : draft.lines()) {
        if (!lineDraft.text().isBlank()) {
          append(length > sheetStart ? "\n" : "");
          Line line = set(lineDraft);
          lines.add(line);
          around = Box.around(around, line.box());
        }
      }
      if (!lines.isEmpty()) {
        blocks.add(
            new Block(
                draft.role(),
                draft.box() == null ? around : draft.box(),
                lines,
                draft.labels(),
                draft.cell()));
      }
    }
    return blocks;
  }

  private Line set(LineDraft draft) {
    String line = draft.text().strip().replace('\n', ' ').replace('\r', ' ');
    List<Word> words = new ArrayList<>(draft.words().size());
    Box box = draft.box();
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
      if (draft.box() == null) {
        box = Box.around(box, word.box());
      }
    }
    int start = length;
    append(line);

    return new Line(start, length, box, draft.confidence(), words, draft.brokenWord());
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
