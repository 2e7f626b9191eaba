package org.remblai.common.page;

import org.jspecify.annotations.Nullable;

/**
 * One unit of OCR text.
 *
 * @param text as the OCR gave it; offsets into it count code points
 * @param next the id of the page that follows in the same file or manifest
 */
public record Page(String id, String text, @Nullable String next) {
  public static Page ofText(String id, String text) {
    return new Page(id, text, null);
  }
}
