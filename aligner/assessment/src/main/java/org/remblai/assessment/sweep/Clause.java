package org.remblai.assessment.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.statement.Verbs;
import org.remblai.common.passage.Range;

/**
 * A sentence, or what a list leaves of one: the part before the colon, or an item.
 *
 * @param item the {@link Marker#style} of the item that it opens; null if it opens none
 * @param verbs the listed forms that it has
 */
record Clause(Range range, Paragraph paragraph, @Nullable String item, List<String> verbs) {
  private static final Pattern CONJUNCTION = Pattern.compile("(?:and|or|et|ou),? ");

  /** Cuts a paragraph where its sentences end, and where an item starts inside a line. */
  static List<Clause> split(Paragraph paragraph, String text, SentenceEnds stops, Verbs verbs) {
    List<Clause> into = new ArrayList<>(2);
    int limit = paragraph.range().to();
    int from = paragraph.range().from();
    String item = paragraph.item();
    boolean listing = false;
    for (int at = from; at < limit && !paragraph.heading(); at++) {
      char c = text.charAt(at);
      Marker marker =
          c == ':' || (listing && c == ';')
              ? inlineMarker(text, stops.skipSpace(at + 1, limit), limit)
              : null;
      int end = marker == null ? stops.endAt(at, limit) : at + 1;
      if (end > 0) {
        add(new Range(from, end), paragraph, item, text, verbs, into);
        from = marker == null ? stops.skipSpace(end, limit) : marker.end();
        item = marker == null ? null : marker.style();
        listing = marker != null;
        at = from - 1;
      }
    }
    add(new Range(from, limit), paragraph, item, text, verbs, into);
    return into;
  }

  boolean opensParagraph() {
    return range.from() == paragraph.range().from();
  }

  private static @Nullable Marker inlineMarker(String text, int from, int limit) {
    Matcher conjunction = CONJUNCTION.matcher(text).region(from, limit);
    Marker marker = Marker.at(text, conjunction.lookingAt() ? conjunction.end() : from, limit);
    // In "set to: 1. The", the number ends a sentence.
    return marker == null || marker.style().endsWith(".") ? null : marker;
  }

  /** What has no letter, such as a stray section number, is no sentence. */
  private static void add(
      Range range,
      Paragraph paragraph,
      @Nullable String item,
      String text,
      Verbs verbs,
      List<Clause> into) {
    String words = range.of(text);
    if (item != null || words.codePoints().anyMatch(Character::isLetter)) {
      into.add(new Clause(range, paragraph, item, verbs.in(words)));
    }
  }
}
