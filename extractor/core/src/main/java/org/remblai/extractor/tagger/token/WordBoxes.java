package org.remblai.extractor.tagger.token;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Block;
import org.remblai.common.page.Box;
import org.remblai.common.page.Line;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;
import org.remblai.common.page.Span;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;

/** Where the words of a spread stand: by the OCR's boxes or, in plain text, by its spaces. */
final class WordBoxes {
  /** Plain text is laid out in a type of this size, so that two spaces are a wide gap. */
  private static final int WIDTH = 10;

  private static final int HEIGHT = 18;
  private static final int LINE = 24;
  private static final int TAB = 8;

  /** A word, or a whole line where the OCR gives no more. */
  record Placed(Range range, Box box) {}

  private WordBoxes() {}

  /** By where each begins in the spread; none for a plain text that has no columns. */
  static NavigableMap<Integer, Placed> of(Spread spread) {
    NavigableMap<Integer, Placed> words = new TreeMap<>();
    add(spread, spread.source(), false, words);
    Page next = spread.next();
    if (next != null && !words.isEmpty()) {
      add(spread, next, true, words);
    }
    return words;
  }

  private static void add(Spread spread, Page page, boolean onNext, Map<Integer, Placed> words) {
    BiConsumer<Span, @Nullable Box> keep =
        (span, box) -> {
          Range range = spread.range(onNext, span.start(), span.end());
          if (box != null && range.length() > 0) {
            words.put(range.from(), new Placed(range, box));
          }
        };
    int before = words.size();
    for (Sheet sheet : page.sheets()) {
      for (Block block : sheet.blocks()) {
        for (Line line : block.lines()) {
          keep.accept(
              new Span(line.start(), line.end()), line.box() == null ? block.box() : line.box());
          line.words().forEach(word -> keep.accept(new Span(word.start(), word.end()), word.box()));
        }
      }
    }
    if (words.size() == before && (page.text().contains("   ") || page.text().contains("\t"))) {
      typeset(page.text().codePoints().toArray(), keep);
    }
  }

  private static void typeset(int[] text, BiConsumer<Span, @Nullable Box> keep) {
    int line = 0;
    int column = 0;
    for (int from = 0, to; from < text.length; from = to) {
      to = from + 1;
      if (!Character.isWhitespace(text[from])) {
        while (to < text.length && !Character.isWhitespace(text[to])) {
          to++;
        }
        keep.accept(
            new Span(from, to), new Box(WIDTH * column, LINE * line, WIDTH * (to - from), HEIGHT));
      }
      line += text[from] == '\n' ? 1 : 0;
      column =
          switch (text[from]) {
            case '\n' -> 0;
            case '\t' -> (column + 1) / TAB * TAB + TAB;
            default -> column + to - from;
          };
    }
  }
}
