package org.remblai.register.view;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A page's OCR with marks on it. Where marks overlap, the shortest shows. */
final class MarkedText {
  private record Mark(int start, int end, String kind, String title, @Nullable Integer record) {}

  private final int[] text;
  private final List<Mark> marks = new ArrayList<>();

  MarkedText(String text) {
    this.text = text.codePoints().toArray();
  }

  /** Marks the places of a grounding or an omission, except those that are overleaf. */
  void mark(JsonNode place, String kind, String title, @Nullable Integer record) {
    int start = Math.max(0, place.path("start").asInt());
    int end = Math.min(text.length, place.path("end").asInt());
    if (start < end && !place.hasNonNull("page")) {
      marks.add(new Mark(start, end, kind, title, record));
    }
    place.path("more").forEach(more -> mark(more, kind, title, record));
  }

  List<Piece> pieces() {
    @Nullable Mark[] shown = new Mark[text.length];
    marks.stream()
        .sorted(Comparator.comparingInt(mark -> mark.start() - mark.end()))
        .forEach(mark -> Arrays.fill(shown, mark.start(), mark.end(), mark));
    List<Piece> pieces = new ArrayList<>();
    for (int start = 0, end = 0; start < text.length; start = end) {
      Mark mark = shown[start];
      while (end < text.length && Objects.equals(shown[end], mark)) {
        end++;
      }
      String words = new String(text, start, end - start);
      pieces.add(
          mark == null
              ? Piece.of(words, "")
              : new Piece(words, mark.kind(), mark.title(), mark.record()));
    }
    return pieces;
  }
}
