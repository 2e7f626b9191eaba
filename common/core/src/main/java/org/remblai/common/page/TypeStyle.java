package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonInclude;

/**
 * The type in which something is printed, as far as the file says.
 *
 * @param size in points; 0 when it is not stated. Engines guess it, so compare it within a page
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record TypeStyle(double size, boolean bold, boolean italic, boolean smallCaps) {
  public static final TypeStyle UNSTATED = new TypeStyle(0, false, false, false);

  public TypeStyle {
    size = size > 0 && size < 10_000 ? Math.round(2 * size) / 2.0 : 0;
  }

  /** This style, with what the text around it adds. */
  public TypeStyle within(TypeStyle outer) {
    return outer.equals(UNSTATED)
        ? this
        : new TypeStyle(
            size > 0 ? size : outer.size,
            bold || outer.bold,
            italic || outer.italic,
            smallCaps || outer.smallCaps);
  }
}
