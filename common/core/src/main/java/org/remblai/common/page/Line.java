package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A printed line, as a range of its page's text.
 *
 * @param confidence the OCR engine's for the line as a whole, from 0 to 100
 * @param words empty when the OCR gives lines only
 * @param brokenWord the whole of a word that breaks at this line's end, where the file states it
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"start", "end", "box", "confidence", "words", "brokenWord"})
public record Line(
    int start,
    int end,
    @Nullable Box box,
    @Nullable Integer confidence,
    List<Word> words,
    @Nullable String brokenWord) {
  public Line {
    Consistency.checkConfidence(confidence);
    words = Consistency.copy(words);
  }
}
