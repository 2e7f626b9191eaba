package org.remblai.ingest.format;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.OcrEngine;
import org.remblai.common.page.Size;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TypeStyle;

/** One sheet as a reader found it, before it has an id or offsets. */
public sealed interface ParsedSheet {
  /** Text with no layout. */
  record Plain(String text) implements ParsedSheet {}

  /**
   * Text in blocks.
   *
   * @param ordered whether the file states a reading order, which is then trusted
   * @param fileOrder the {@link BlockDraft#letters} that the file lists, once the blocks have
   *     others
   */
  record LaidOut(
      @Nullable Size size,
      @Nullable String image,
      List<BlockDraft> blocks,
      boolean ordered,
      @Nullable String fileOrder,
      @Nullable OcrEngine ocr)
      implements ParsedSheet {

    public LaidOut(
        @Nullable Size size, @Nullable String image, List<BlockDraft> blocks, boolean ordered) {
      this(size, image, blocks, ordered, null, null);
    }

    public LaidOut rearranged(List<BlockDraft> others) {
      boolean same =
          fileOrder != null
              || others.equals(blocks)
              || BlockDraft.letters(others).equals(BlockDraft.letters(blocks));
      return new LaidOut(
          size, image, others, ordered, same ? fileOrder : BlockDraft.letters(blocks), ocr);
    }
  }

  /** A sheet with no text that may not be blank; the message tells the user so. */
  record Doubtful(String message) implements ParsedSheet {}

  /** A sheet that cannot be read, in a file that otherwise can. */
  record Unreadable(String message) implements ParsedSheet {}

  /** Becomes a {@link Block}. */
  record BlockDraft(
      BlockRole role,
      @Nullable Box box,
      List<LineDraft> lines,
      List<String> labels,
      @Nullable TableCell cell) {
    BlockDraft(BlockRole role, @Nullable Box box, List<LineDraft> lines, List<String> labels) {
      this(role, box, lines, labels, null);
    }

    public BlockDraft in(@Nullable TableCell other) {
      return new BlockDraft(role, box, lines, labels, other);
    }

    /** The text of some blocks with no white space, which shows its order and nothing else. */
    public static String letters(List<BlockDraft> blocks) {
      StringBuilder text = new StringBuilder();
      blocks.forEach(block -> block.lines.forEach(line -> text.append(line.text())));
      int kept = 0;
      for (int i = 0; i < text.length(); i++) {
        if (!Character.isWhitespace(text.charAt(i))) {
          text.setCharAt(kept++, text.charAt(i));
        }
      }
      return text.substring(0, kept);
    }
  }

  /** Becomes a {@link Line}. Its words are looked for in its text, in order. */
  record LineDraft(
      String text,
      @Nullable Box box,
      @Nullable Integer confidence,
      List<WordDraft> words,
      @Nullable String brokenWord) {

    LineDraft(String text, @Nullable Box box, List<WordDraft> words) {
      this(text, box, null, words, null);
    }

    /** Its own box, or else the one around its words. */
    public @Nullable Box extent() {
      Box around = box;
      for (int i = 0; box == null && i < words.size(); i++) {
        around = Box.around(around, words.get(i).box());
      }
      return around;
    }

    static LineDraft of(List<WordDraft> words) {
      String text = words.stream().map(WordDraft::text).collect(Collectors.joining(" "));
      return new LineDraft(text, null, words);
    }
  }

  /** Becomes a {@link Word}. */
  record WordDraft(String text, @Nullable Box box, @Nullable Integer confidence, TypeStyle style) {
    WordDraft within(TypeStyle outer) {
      return new WordDraft(text, box, confidence, style.within(outer));
    }

    /** The words of a stretch of text that has a style, but no boxes. */
    static List<WordDraft> unplaced(String text, TypeStyle style) {
      return Stream.of(text.strip().split("\\s+"))
          .map(word -> new WordDraft(word, null, null, style))
          .toList();
    }
  }
}
