package org.remblai.common.page;

import java.util.ArrayList;
import java.util.List;

/**
 * A page's text as it should be read, with a map back to the original characters and boxes.
 *
 * <p>Words broken at a line's end are whole, text is in NFC, ligatures are spelt out, invisible
 * characters are gone, and any run of spaces is one plain space. Blank lines of plain text remain,
 * one at a time.
 *
 * <p>Positions in the cleaned text are {@code String} indices, as {@code indexOf} and {@code
 * Matcher} give them. A {@link Span} is in the original, in code points.
 */
public final class CleanPage {
  private final Page page;
  private final MappedText text;
  private final List<CleanLine> lines;
  private final List<Aside> asides;

  private CleanPage(Page page, boolean withAsides) {
    List<PrintedLine> printed = PrintedLine.of(page);
    BlockRole[] roles = Margins.roles(printed);
    List<PrintedLine> kept = new ArrayList<>();
    List<Aside> found = new ArrayList<>();
    for (int i = 0; i < roles.length; i++) {
      PrintedLine line = printed.get(i);
      if (roles[i] != BlockRole.BODY) {
        found.add(new Aside(roles[i], line.text(), line.mapped().span(0, line.text().length())));
      }
      if (roles[i] == BlockRole.BODY || withAsides) {
        kept.add(line);
      }
    }
    Reflow reflow = new Reflow(kept, page.sheets());
    this.page = page;
    this.text = reflow.text();
    this.lines = reflow.lines();
    this.asides = List.copyOf(found);
  }

  /** The body of a page: running headers, footers and page numbers are only in {@link #asides}. */
  public static CleanPage of(Page page) {
    return new CleanPage(page, false);
  }

  /** All of a page, with what {@link #asides} lists left in its place. */
  public static CleanPage whole(Page page) {
    return new CleanPage(page, true);
  }

  public Page page() {
    return page;
  }

  public String text() {
    return text.toString();
  }

  /** The lines that are not blank, in order. */
  public List<CleanLine> lines() {
    return lines;
  }

  public String text(CleanLine line) {
    return text().substring(line.start(), line.end());
  }

  public List<Aside> asides() {
    return asides;
  }

  /** The part of the original text that gave {@code text().substring(start, end)}. */
  public Span original(int start, int end) {
    return text.span(start, end);
  }

  /** Where {@code text().substring(start, end)} is printed. */
  public List<Zone> zones(int start, int end) {
    return page.zones(original(start, end));
  }
}
