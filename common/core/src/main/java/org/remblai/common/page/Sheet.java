package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One printed page, as a range of a {@link Page}'s text.
 *
 * @param image the scan: a URL, or a path as the source spells it
 * @param blocks in reading order; empty for plain text
 * @param styles in order; text in none of them has no stated style
 * @param ocr the engine, where Remblai itself had the scan read
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Sheet(
    int start,
    int end,
    @Nullable Size size,
    @Nullable String image,
    List<Block> blocks,
    List<StyledRun> styles,
    @Nullable OcrEngine ocr) {
  public Sheet {
    blocks = Consistency.copy(blocks);
    styles = Consistency.copy(styles);
  }

  public Sheet(
      int start, int end, @Nullable Size size, @Nullable String image, List<Block> blocks) {
    this(start, end, size, image, blocks, List.of(), null);
  }

  /** The boxes under a span, one for each line that it touches, fitted to words where known. */
  List<Box> boxes(Span span) {
    List<Box> boxes = new ArrayList<>();
    for (Block block : blocks) {
      for (Line line : block.lines()) {
        if (span.overlaps(line.start(), line.end())) {
          Box box = null;
          for (Word word : line.words()) {
            if (span.overlaps(word.start(), word.end())) {
              box = Box.around(box, word.box());
            }
          }
          Optional.ofNullable(box == null ? line.box() : box).ifPresent(boxes::add);
        }
      }
    }
    return boxes;
  }
}
