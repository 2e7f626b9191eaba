package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A paragraph, a cell or another region of text.
 *
 * @param role as the file states it; cleaning finds further headers by itself
 * @param labels what the file calls its region, and then the regions around that
 * @param cell its place, if it is a table's cell
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Block(
    BlockRole role,
    @Nullable Box box,
    List<Line> lines,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> labels,
    @Nullable TableCell cell) {
  public Block {
    role = Objects.requireNonNullElse(role, BlockRole.BODY);
    lines = Consistency.copy(lines);
    labels = Consistency.copy(labels);
  }

  public Block(BlockRole role, @Nullable Box box, List<Line> lines) {
    this(role, box, lines, List.of(), null);
  }
}
