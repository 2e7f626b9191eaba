package org.remblai.common.cutting;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.CleanLine;
import org.remblai.common.passage.Passage;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;
import org.remblai.common.task.Settings;
import org.remblai.common.task.TaskPattern;

/**
 * Cuts a page into entries, by its layout, its regions and by the patterns of {@code
 * extract.entries}.
 */
public final class Cutter {
  private final @Nullable EntryLayout layout;
  private final List<TaskPattern> start;
  private final @Nullable TaskPattern end;
  private final @Nullable TaskPattern heading;
  private final List<TaskPattern> ignore;
  private final RegionLabels regions;
  private final RegionLabels headingRegions;
  private final RegionLabels ignoredRegions;

  public Cutter(Settings settings) {
    settings.allow(
        "layout", "start", "end", "heading", "ignore", "region", "heading_region", "ignore_region");
    regions = new RegionLabels(settings.get("region"));
    headingRegions = new RegionLabels(settings.get("heading_region"));
    ignoredRegions = new RegionLabels(settings.get("ignore_region"));
    start = TaskPattern.list(settings.get("start"));
    end = TaskPattern.optional(settings.get("end"));
    heading = TaskPattern.optional(settings.get("heading"));
    ignore = TaskPattern.list(settings.get("ignore"));
    Settings chosen = settings.get("layout");
    layout =
        chosen.present() || start.isEmpty()
            ? chosen.choice(regions.isEmpty() ? EntryLayout.AUTO : EntryLayout.BLOCKS)
            : null;
  }

  /**
   * The entries that begin on the page, the last with its continuation overleaf. What precedes the
   * first entry belongs to the page before.
   */
  public List<Entry> cut(Spread spread) {
    BodyLines body =
        new BodyLines(spread, spread.rows().stream().filter(row -> kept(spread, row)).toList());
    BitSet headings = new BitSet();
    BitSet starts = layout == null ? body.lines(line -> true) : layout.starts(body);
    for (int i = 0; i < body.size(); i++) {
      int line = i;
      headings.set(line, isHeading(body.text(line), body.layout(line)));
      if ((!start.isEmpty() && start.stream().noneMatch(pattern -> body.begins(line, pattern)))
          || (!regions.isEmpty() && !regions.hold(body.layout(line)))) {
        starts.clear(line);
      }
    }
    starts.or(headings);
    List<Entry> entries = new ArrayList<>();
    Passage above = null;
    for (int line = starts.nextSetBit(0);
        line >= 0 && body.position(line) < spread.pageEnd();
        line = starts.nextSetBit(line + 1)) {
      if (headings.get(line)) {
        above = body.passage(line, line + 1);
      } else {
        int next = layout == EntryLayout.ROWS ? line + 1 : starts.nextSetBit(line + 1);
        entries.add(
            new Entry(ended(body.passage(line, next < 0 ? body.size() : next)).flat(), above));
      }
    }
    return entries;
  }

  /** What to tell the user of a page that has text, and no entry. */
  public String advice() {
    if (layout == EntryLayout.ROWS) {
      return "no row of a table begins an entry; `remblai read --json` shows the tables that were found";
    }
    return regions.isEmpty()
        ? "no line begins an entry; if one should, set extract.entries.start"
        : "no region begins an entry; `remblai read --json` shows the labels of the page's regions";
  }

  /** The lines that are headings, by where each begins in the spread. */
  public NavigableMap<Integer, Passage> headings(Spread spread) {
    NavigableMap<Integer, Passage> headings = new TreeMap<>();
    for (Spread.Row row : spread.rows()) {
      if (isHeading(row.range().of(spread.text()), row.layout()) && kept(spread, row)) {
        headings.put(row.range().from(), Passage.of(spread, List.of(row.range())));
      }
    }
    return headings;
  }

  /** The page without what is set aside, up to the end of its last entry. */
  public Passage body(Spread spread, List<Entry> entries) {
    int limit =
        Math.max(
            spread.pageEnd(),
            entries.isEmpty() ? 0 : entries.get(entries.size() - 1).text().extent().to());
    return Passage.of(
        spread,
        spread.rows().stream()
            .filter(row -> row.range().from() < limit && kept(spread, row))
            .map(Spread.Row::range)
            .toList());
  }

  /** Whether a line can belong to an entry or a heading. */
  public boolean kept(Spread spread, Spread.Row row) {
    String line = row.range().of(spread.text());
    return (!row.aside()
            || (isHeading(line, row.layout()) && row.range().from() < spread.pageEnd()))
        && !ignoredRegions.hold(row.layout())
        && ignore.stream().noneMatch(pattern -> pattern.matches(line));
  }

  private boolean isHeading(String text, CleanLine line) {
    return headingRegions.hold(line) || (heading != null && heading.matches(text));
  }

  private Passage ended(Passage entry) {
    return end == null
        ? entry
        : end.findAll(entry.text()).stream()
            .filter(match -> match.end() > 0)
            .findFirst()
            .map(match -> entry.part(new Range(0, match.end())))
            .orElse(entry);
  }
}
