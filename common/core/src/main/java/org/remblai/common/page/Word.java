package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import org.jspecify.annotations.Nullable;

/**
 * A word, as a range of its page's text. Its JSON is an array, since words are most of a page.
 *
 * @param confidence the OCR engine's, from 0 to 100
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"start", "end", "box", "confidence"})
public record Word(int start, int end, @Nullable Box box, @Nullable Integer confidence) {
  public Word {
    Consistency.checkConfidence(confidence);
  }
}
