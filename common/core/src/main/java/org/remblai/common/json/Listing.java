package org.remblai.common.json;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One stretch of a long list served over HTTP.
 *
 * @param next what to send as {@code after} for the following stretch; null at the end
 */
public record Listing<T>(List<T> items, @Nullable String next) {
  /** How many items a stretch holds at most. */
  public static final int SIZE = 200;

  public static <T> Listing<T> of(List<T> items, Function<T, Object> cursor) {
    return new Listing<>(
        items, items.size() < SIZE ? null : cursor.apply(items.get(items.size() - 1)).toString());
  }
}
