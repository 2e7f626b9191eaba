package org.remblai.register.view;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of text.
 *
 * @param kind how it is marked, as a class of the style sheet; empty when it is not
 * @param title what the mark means
 * @param record the number of the predicted record that it belongs to
 */
public record Piece(String text, String kind, String title, @Nullable Integer record) {
  static Piece of(String text, String kind) {
    return new Piece(text, kind, "", null);
  }
}
