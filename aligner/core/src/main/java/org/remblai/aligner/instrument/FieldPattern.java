package org.remblai.aligner.instrument;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.remblai.common.document.FieldPath;

/**
 * A path with wildcards: {@code *} stands for any part of one key, and {@code **} for any number of
 * keys. It matches a field, and all that lies in it.
 */
record FieldPattern(FieldPath path) {
  /** Of two patterns that match, that which spells out more wins. */
  static final Comparator<FieldPattern> MOST_PRECISE_FIRST =
      Comparator.comparingInt(
          pattern -> -String.join("", pattern.path.keys()).replace("*", "").length());

  static boolean hasWildcard(FieldPath path) {
    return path.keys().stream().anyMatch(key -> key.contains("*"));
  }

  boolean matches(FieldPath field) {
    return matches(0, field, 0);
  }

  private boolean matches(int step, FieldPath field, int depth) {
    if (step == path.size()) {
      return true;
    }
    String key = path.keys().get(step);
    if (key.equals("**")) {
      return IntStream.rangeClosed(depth, field.size())
          .anyMatch(below -> matches(step + 1, field, below));
    }
    return depth < field.size()
        && fits(key, field.keys().get(depth))
        && matches(step + 1, field, depth + 1);
  }

  /** Each part between wildcards is taken where it first comes, which never spoils a match. */
  private static boolean fits(String pattern, String key) {
    String[] parts = pattern.split("\\*", -1);
    if (parts.length == 1 || !key.startsWith(parts[0])) {
      return pattern.equals(key);
    }
    int from = parts[0].length();
    for (int part = 1; part < parts.length - 1; part++) {
      int at = key.indexOf(parts[part], from);
      if (at < 0) {
        return false;
      }
      from = at + parts[part].length();
    }
    return key.substring(from).endsWith(parts[parts.length - 1]);
  }
}
