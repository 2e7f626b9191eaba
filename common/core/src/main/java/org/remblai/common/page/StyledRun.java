package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.Objects;

/** A range of text in one style. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"start", "end", "style"})
public record StyledRun(int start, int end, TypeStyle style) {
  public StyledRun {
    style = Objects.requireNonNullElse(style, TypeStyle.UNSTATED);
  }
}
