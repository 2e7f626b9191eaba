package org.remblai.ingest.format;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.Size;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TypeStyle;

/** One sheet as a reader found it, before it has an id or offsets. */
public sealed interface ParsedSheet {
  /** Text with no layout. */
  record Plain(String text) implements ParsedSheet {}

  /** Text in blocks, in reading order. */
  record LaidOut(@Nullable Size size, @Nullable String image, List<BlockDraft> blocks)
      implements ParsedSheet {}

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
