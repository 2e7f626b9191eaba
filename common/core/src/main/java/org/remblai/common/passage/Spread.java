package org.remblai.common.passage;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.CleanLine;
import org.remblai.common.page.CleanPage;
import org.remblai.common.page.Page;
import org.remblai.common.page.Span;

/** The cleaned text of a page followed by that of the next, into which its last entry may run. */
public final class Spread {
  /**
   * A line of the spread.
   *
   * @param aside whether it is a running header, a footer or a page number
   */
  public record Row(Range range, CleanLine layout, boolean aside) {}

  private final CleanPage first;
  private final @Nullable CleanPage second;
  private final String text;
  private final List<Row> rows = new ArrayList<>();

  public Spread(Page page, @Nullable Page next) {
    first = CleanPage.whole(page);
    second = next == null ? null : CleanPage.whole(next);
    text = second == null ? first.text() : first.text() + "\n" + second.text();
    addRows(first, 0);
    if (second != null) {
      addRows(second, pageEnd() + 1);
    }
  }

  /** The page itself, as it was read. */
  public Page source() {
    return first.page();
  }

  public String text() {
    return text;
  }

  public List<Row> rows() {
    return rows;
  }

  /** Where the page's own text ends. */
  public int pageEnd() {
    return first.text().length();
  }

  /** All of the page itself, running headers included. */
  public Passage page() {
    return Passage.of(text, List.of(new Range(0, pageEnd())));
  }

  /** Where a range is printed: one place, or two when it runs on to the next page. */
  public List<Place> places(Range range) {
    List<Place> places = new ArrayList<>();
    int shift = pageEnd() + 1;
    if (range.from() < shift) {
      places.add(place(first, null, range.from(), Math.min(range.to(), pageEnd())));
    }
    if (second != null && range.to() > shift) {
      places.add(
          place(second, second.page().id(), Math.max(0, range.from() - shift), range.to() - shift));
    }
    return places;
  }

  /** The range that is printed between two offsets of the original, on this page or the next. */
  public Range range(boolean onNext, int start, int end) {
    CleanPage page = onNext && second != null ? second : first;
    int shift = onNext && second != null ? pageEnd() + 1 : 0;
    return new Range(shift + index(page, start), shift + index(page, end));
  }

  /**
   * Whether the print began a new line before this character, though cleaning may have joined it.
   */
  public boolean breaksAt(int index) {
    Place place = places(new Range(index - 1, index + 1)).get(0);
    return place.end() - place.start() > 2;
  }

  private static int index(CleanPage page, int offset) {
    int low = 0;
    for (int high = page.text().length(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (page.original(middle, middle + 1).start() < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static Place place(CleanPage page, @Nullable String id, int from, int to) {
    Span span = page.original(from, to);
    return new Place(id, span.start(), span.end(), page.page().zones(span));
  }

  private void addRows(CleanPage page, int shift) {
    for (CleanLine line : page.lines()) {
      Span span = page.original(line.start(), line.end());
      boolean aside =
          page.asides().stream().anyMatch(other -> other.span().overlaps(span.start(), span.end()));
      rows.add(new Row(new Range(shift + line.start(), shift + line.end()), line, aside));
    }
  }
}
