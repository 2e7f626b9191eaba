package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;

/** A rectangle measured from the top left of a sheet, in the unit of its {@link Size}. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"x", "y", "width", "height"})
public record Box(int x, int y, int width, int height) {
  public Box {
    if (width < 0 || height < 0) {
      throw new BadInputException("a box has a negative size; give [x, y, width, height]");
    }
  }

  /** The box with these two opposite corners, in either order. */
  public static Box between(double x1, double y1, double x2, double y2) {
    int left = coordinate(Math.min(x1, x2));
    int top = coordinate(Math.min(y1, y2));
    return new Box(
        left, top, coordinate(Math.max(x1, x2)) - left, coordinate(Math.max(y1, y2)) - top);
  }

  /** The least box that holds both; a missing one adds nothing. */
  public static @Nullable Box around(@Nullable Box one, @Nullable Box other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    return between(
        Math.min(one.x, other.x),
        Math.min(one.y, other.y),
        Math.max(one.right(), other.right()),
        Math.max(one.bottom(), other.bottom()));
  }

  public int right() {
    return x + width;
  }

  public int bottom() {
    return y + height;
  }

  /** Bounded, so that no width overflows. */
  private static int coordinate(double value) {
    return (int) Math.round(Math.max(-1e9, Math.min(1e9, value)));
  }
}
