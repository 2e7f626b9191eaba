package org.remblai.register.view;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.remblai.common.passage.Place;

/** A page's OCR with marks on it. Where marks overlap, the shortest shows. */
final class MarkedText {
  private record Mark(int start, int end, String kind, String title, @Nullable Integer record) {}

  private final int[] text;
  private final List<Mark> marks = new ArrayList<>();

  MarkedText(@Nullable String text) {
    this.text = requireNonNullElse(text, "").codePoints().toArray();
  }

  /** Marks some places, except those that are overleaf. */
  void mark(List<Place> places, String kind, String title, @Nullable Integer record) {
    for (Place place : places) {
      int start = Math.max(0, place.start());
      int end = Math.min(text.length, place.end());
      if (start < end && place.page() == null) {
        marks.add(new Mark(start, end, kind, title, record));
      }
    }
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
