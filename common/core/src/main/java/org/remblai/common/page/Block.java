package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A paragraph, a cell or another region of text.
 *
 * @param role as the file states it; cleaning finds further headers by itself
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Block(BlockRole role, @Nullable Box box, List<Line> lines) {
  public Block {
    role = Objects.requireNonNullElse(role, BlockRole.BODY);
    lines = Consistency.copy(lines);
  }
}
