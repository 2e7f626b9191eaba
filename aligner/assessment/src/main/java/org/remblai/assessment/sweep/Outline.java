package org.remblai.assessment.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.statement.Verbs;
import org.remblai.common.passage.Range;

/** Gathers a document's lines into headings, paragraphs and the items of lists, in one pass. */
final class Outline {
  private static final Set<String> CONJUNCTIONS = Set.of("and", "or", "et", "ou");

  private final String text;
  private final List<Prose.Row> rows;
  private final SentenceEnds stops;
  private final Titles titles;
  private final List<Paragraph> paragraphs = new ArrayList<>();
  private @Nullable String section;

  /** Whether headings are numbered or marked, so that a bare short line names no section. */
  private boolean structured;

  private Outline(Prose prose, SentenceEnds stops, Verbs verbs) {
    text = prose.text();
    rows = prose.rows();
    this.stops = stops;
    titles = new Titles(text, stops, verbs);
  }

  static List<Paragraph> of(Prose prose, SentenceEnds stops, Verbs verbs) {
    Outline outline = new Outline(prose, stops, verbs);
    for (int at = 0; at < outline.rows.size(); ) {
      at += outline.read(at);
    }
    return outline.paragraphs;
  }

  /** Reads the row at this index, and returns how many rows that took. */
  private int read(int at) {
    Prose.Row row = rows.get(at);
    Paragraph last = paragraphs.isEmpty() ? null : paragraphs.get(paragraphs.size() - 1);
    String marked = text.charAt(row.from()) == '#' ? titles.marked(row) : null;
    if (marked != null) {
      open(marked);
      return add(row, row.from(), null, true);
    }
    boolean fresh = last == null || last.heading() || isParted(at);
    boolean closed = fresh || endsSentence(at - 1);
    Marker marker = Marker.at(text, row.from(), row.to());
    Titles.Label label = closed ? titles.label(row.from(), row.to()) : null;
    if (label != null && (label.certain() || !isItem(row, marker, last))) {
      int taken = labelled(at, label);
      if (taken > 0) {
        return taken;
      }
    }
    if (marker != null && (closed || last == null || followsItem(row, marker, last))) {
      return add(row, marker.end(), marker.style(), false);
    }
    if (closed && isTitle(at, fresh)) {
      section = structured ? section : text.substring(row.from(), row.to());
      return add(row, row.from(), null, true);
    }
    if (last == null || fresh || startsSentence(at)) {
      return add(row, row.from(), null, false);
    }
    paragraphs.set(paragraphs.size() - 1, last.reaching(row.to()));
    return 1;
  }

  /** A heading, or a numbered paragraph; 0 rows when the number turns out to open neither. */
  private int labelled(int at, Titles.Label label) {
    Prose.Row row = rows.get(at);
    int lines = label.end() == row.to() ? 1 : titleLines(at, label.end());
    if (lines == 0 && !label.certain()) {
      return 0;
    }
    open(label.section());
    int from = lines == 0 ? label.end() : row.from();
    paragraphs.add(
        new Paragraph(
            new Range(from, rows.get(at + Math.max(0, lines - 1)).to()),
            null,
            row.indent(),
            section,
            lines > 0));
    return Math.max(1, lines);
  }

  /** How many rows the title after a label takes; none if a sentence follows the label. */
  private int titleLines(int at, int from) {
    Prose.Row row = rows.get(at);
    boolean named =
        Character.isLetter(text.charAt(row.from()))
            && Character.isLetter(text.charAt(row.from() + 1));
    boolean textFollows =
        at + 1 < rows.size()
            && titles.label(rows.get(at + 1).from(), rows.get(at + 1).to()) == null;
    if (!textFollows || standsAlone(at)) {
      return titles.titlesSection(from, row.to(), textFollows || named) ? 1 : 0;
    }
    Prose.Row next = rows.get(at + 1);
    if (titles.isGlued(from, row, next)
        || ((endsSentence(at) || (named && startsSentence(at + 1)))
            && titles.titlesSection(from, row.to(), true))) {
      return 1;
    }
    return standsAlone(at + 1) && titles.standsAsTitle(from, next.to()) ? 2 : 0;
  }

  private boolean isTitle(int at, boolean fresh) {
    Prose.Row row = rows.get(at);
    return standsAlone(at)
        ? fresh
            && row.indent() == 0
            && !endsWith(at - 1, ":")
            && titles.standsAsTitle(row.from(), row.to())
        : titles.isGlued(row.from(), row, rows.get(at + 1));
  }

  /** Whether "3." numbers an item and no section: it is indented, or its list is still open. */
  private boolean isItem(Prose.Row row, @Nullable Marker marker, @Nullable Paragraph last) {
    if (row.indent() > 0 || last == null || last.heading()) {
      return row.indent() > 0;
    }
    char end = text.charAt(last.range().to() - 1);
    return marker != null
        && (end == ':'
            || (marker.style().equals(last.item())
                && !(row.apart() && (end == '.' || !wasApart(last)))));
  }

  private boolean wasApart(Paragraph item) {
    int line = text.lastIndexOf('\n', item.range().from());
    return line > 0 && text.charAt(line - 1) == '\n';
  }

  /** Whether a marker after a line that has not ended opens an item, and is no wrapped dash. */
  private boolean followsItem(Prose.Row row, Marker marker, Paragraph last) {
    int end = last.range().to();
    return ":;,".indexOf(text.charAt(end - 1)) >= 0
        || CONJUNCTIONS.contains(stops.wordBefore(end))
        || (last.item() != null
            && (marker.style().equals(last.item())
                ? row.indent() <= last.indent()
                : marker.style().length() == 1));
  }

  /**
   * A page break, or a blank line, parts paragraphs only if the sentence does not run across it.
   */
  private boolean isParted(int at) {
    Prose.Row row = rows.get(at);
    if (!row.apart() && !row.overleaf()) {
      return false;
    }
    if (endsSentence(at - 1) || endsWith(at - 1, ":;")) {
      return true;
    }
    if (row.overleaf()) {
      return stops.hasOpener(row.from())
          || Marker.at(text, row.from(), row.to()) != null
          || titles.label(row.from(), row.to()) != null;
    }
    return !Character.isLowerCase(text.charAt(row.from()))
        || Marker.at(text, row.from(), row.to()) != null
        || row.indent() != rows.get(at - 1).indent();
  }

  /** As in a list of requirements, one a line, with no full stops. */
  private boolean startsSentence(int at) {
    int end = rows.get(at - 1).to();
    return Character.isLetterOrDigit(text.charAt(end - 1))
        && stops.hasOpener(rows.get(at).from())
        && !Languages.isFunctionWord(stops.wordBefore(end));
  }

  private boolean standsAlone(int at) {
    return at + 1 == rows.size() || isParted(at + 1);
  }

  /** Whether a row, which is not the last, ends a sentence. */
  private boolean endsSentence(int at) {
    int end = rows.get(at).to();
    int limit = rows.get(at + 1).to();
    return IntStream.range(Math.max(rows.get(at).from(), end - 3), end)
        .anyMatch(mark -> stops.endAt(mark, limit) == end);
  }

  private boolean endsWith(int at, String marks) {
    return at >= 0 && marks.indexOf(text.charAt(rows.get(at).to() - 1)) >= 0;
  }

  private void open(String name) {
    section = name;
    structured = true;
  }

  private int add(Prose.Row row, int from, @Nullable String item, boolean heading) {
    paragraphs.add(new Paragraph(new Range(from, row.to()), item, row.indent(), section, heading));
    return 1;
  }
}
