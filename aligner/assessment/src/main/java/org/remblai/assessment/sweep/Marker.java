package org.remblai.assessment.sweep;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What opens an item of a list: a bullet, "(a)", "2°".
 *
 * @param style the same for the items of one list
 * @param end where the item's own text starts
 */
record Marker(String style, int end) {

  private static final String LABEL = "(?:\\d{1,3}|[a-z]{1,2}|[ivx]{1,5}|[A-Z])";
  private static final Pattern MARKER =
      Pattern.compile(
          ("(?:[-*+o–—] |[•·▪◦●■‣\\uF0B7] ?|\\(L\\) |L\\) |\\d{1,3}°\\)?(?: bis| ter)?\\.? |[IVX]{1,5}\\. ?[-–—] ?"
                  + "|(?:\\d{1,3}|[a-z]|[ivx]{1,5}|[IVX]{1,5})\\.(?: ?[-–—])? )")
              .replace("L", LABEL));

  /** The marker at the start of a range; null if there is none. */
  static @Nullable Marker at(String text, int from, int to) {
    // Most lines start with a word, which no marker does.
    if (from + 5 < to
        && IntStream.range(from, from + 5).allMatch(i -> Character.isLetter(text.charAt(i)))) {
      return null;
    }
    Matcher marker = MARKER.matcher(text).region(from, to);
    if (!marker.lookingAt() || marker.end() == to) {
      return null;
    }
    StringBuilder style = new StringBuilder();
    for (int i = from; i < marker.end(); i++) {
      char c = text.charAt(i);
      if (i == from || !Character.isLetterOrDigit(c)) {
        style.append(Character.isDigit(c) ? '1' : Character.isLetter(c) ? 'a' : c);
      }
    }
    return new Marker(style.toString().strip(), marker.end());
  }
}
