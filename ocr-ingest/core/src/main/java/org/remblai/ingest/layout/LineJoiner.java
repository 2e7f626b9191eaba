package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.Box;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;

/** Puts back together the fragments that make one line of one column or cell. */
final class LineJoiner {
  private static final Pattern ENTRY_NUMBER =
      Pattern.compile("[(\\[§*]? ?\\d{1,6}( ?\\p{Ll}{1,3})?[.)\\],]? ?[-–—]?");

  private final FragmentIndex index;
  private final List<Gutter> gutters;
  private final Set<Fragment> beforeGutter = new HashSet<>();

  /** The next fragment of the same line of the file, and the first and last of each such line. */
  private final Map<Fragment, Fragment> sequels = new HashMap<>();

  private final Map<SourceLine, Fragment> firsts = new HashMap<>();
  private final Map<SourceLine, Fragment> lasts = new HashMap<>();

  private LineJoiner(FragmentIndex index, List<Gutter> gutters) {
    this.index = index;
    this.gutters = gutters;
    gutters.forEach(gutter -> gutter.pairs.forEach(pair -> beforeGutter.add(pair.left())));
    for (Fragment fragment : index.fromLeft()) {
      firsts.putIfAbsent(fragment.source, fragment);
      Fragment before = lasts.put(fragment.source, fragment);
      if (before != null) {
        sequels.put(before, fragment);
      }
    }
  }

  static List<Fragment> join(FragmentIndex index, List<Gutter> gutters) {
    LineJoiner joiner = new LineJoiner(index, gutters);
    List<Fragment> lines = new ArrayList<>();
    Set<Fragment> taken = new HashSet<>();
    for (Fragment first : index.fromLeft()) {
      List<Fragment> row = new ArrayList<>();
      for (Fragment part = first; part != null && taken.add(part); part = joiner.after(row)) {
        row.add(part);
      }
      if (!row.isEmpty()) {
        lines.add(Fragment.join(row));
      }
    }
    return lines;
  }

  private @Nullable Fragment after(List<Fragment> row) {
    Fragment part = row.get(row.size() - 1);
    Fragment next = index.rightOf(part);
    Fragment sequel = sequels.get(part);
    if (beforeGutter.contains(part)) {
      return null;
    }
    if (next == null || next.source == part.source) {
      return sequel;
    }
    // One line of the file may fill a gap in another, but two are never shuffled together.
    boolean opens = firsts.get(next.source) == next;
    boolean fits = sequel == null || lasts.getOrDefault(next.source, next).left < sequel.left;
    boolean resumes =
        sequel == null && row.stream().anyMatch(earlier -> sequels.get(earlier) == next);
    return resumes || (opens && fits && continues(part, next)) ? next : sequel;
  }

  /** Whether a fragment of another line of the file goes on from this one. */
  private boolean continues(Fragment part, Fragment next) {
    double gap = (next.left - part.right) / Math.max(part.height, next.height);
    if (!part.isLevelWith(next)
        || isStray(part)
        || isStray(next)
        || areColumns(part, next)
        || isOverlaid(part)
        || isOverlaid(next)) {
      return false;
    }
    if (part.hasLeader()
        || (part.isLabel() && !next.isLabel() && paragraph(next) == null && gap < 20)
        || (ENTRY_NUMBER.matcher(part.text()).matches() && !next.beginsInLowerCase() && gap < 5)) {
      return true;
    }
    if (isAtMargin(next, Box::x) || isAtMargin(part, Box::right) || prolongsGutter(part, next)) {
      return false;
    }
    // What stands beside a paragraph is a note in its margin, or a part of the next column.
    boolean loose =
        paragraph(part) == null
            && paragraph(next) == null
            && Math.min(part.width(), next.width()) < 10 * part.height;
    return (loose && gap < 1.2) || (gap < 6 && isBridged(part, next));
  }

  /** Whether a fragment's line reaches the edge that most lines of its paragraph do. */
  private static boolean isAtMargin(Fragment fragment, ToIntFunction<Box> edge) {
    Box own = fragment.source.line.extent();
    if (own == null || paragraph(fragment) == null || !fragment.pieces.get(0).isWholeLine()) {
      return false;
    }
    List<LineDraft> lines = fragment.source.block.lines();
    long flush =
        lines.stream()
            .map(LineDraft::extent)
            .filter(
                box ->
                    box != null
                        && Math.abs(edge.applyAsInt(box) - edge.applyAsInt(own)) < fragment.height)
            .count();
    return flush >= 3 && 2 * flush > lines.size();
  }

  /** A speck or a bent line may hide a long gutter for a few lines. */
  private boolean prolongsGutter(Fragment part, Fragment next) {
    return gutters.stream()
        .anyMatch(
            gutter ->
                gutter.pairs.size() >= 8
                    && Math.max(gutter.top - part.middle, part.middle - gutter.bottom)
                        < 30 * part.height
                    && Math.max(part.right - gutter.right, gutter.left - next.left)
                        < 0.5 * part.height);
  }

  /** What engines make of a rule or a speck. */
  private static boolean isStray(Fragment fragment) {
    return fragment.text().length() <= 2
        && fragment.width() < 0.5 * fragment.height
        && !fragment.isFigure();
  }

  /** Engines read some places twice. */
  private boolean isOverlaid(Fragment fragment) {
    return index.around(fragment, 0.5).stream()
        .anyMatch(
            other ->
                other.source != fragment.source
                    && other.overlap(fragment.left, fragment.right) > 0.4 * fragment.width());
  }

  /** Whether lines nearby run across the gap and well into both sides, all being one column. */
  private boolean isBridged(Fragment part, Fragment next) {
    double from = part.right - 0.6 * Math.min(part.width(), 10 * part.height);
    double to = next.left + 0.6 * Math.min(next.width(), 10 * part.height);
    List<Fragment> across =
        index.around(part, gapReach(part, next)).stream()
            .filter(line -> line.left < part.right && next.left < line.right)
            .toList();
    return across.stream().anyMatch(line -> line.left < from)
        && across.stream().anyMatch(line -> to < line.right);
  }

  /** The narrower a gap, the likelier it is a space, and the further off its proof may be. */
  private static double gapReach(Fragment part, Fragment next) {
    return next.left - part.right < 2.5 * part.height ? 15 : 4;
  }

  /** Two paragraphs side by side, whose gutter a rule or a warped page may hide. */
  private static boolean areColumns(Fragment part, Fragment next) {
    Box one = paragraph(part);
    Box other = paragraph(next);
    return one != null
        && other != null
        && Math.min(one.right(), other.right()) - Math.max(one.x(), other.x()) < 2 * part.height;
  }

  /** The box of a fragment's block, if that has several long lines. */
  private static @Nullable Box paragraph(Fragment fragment) {
    BlockDraft block = fragment.source.block;
    Box box = null;
    for (LineDraft line : block.lines()) {
      box = Box.around(box, line.extent());
    }
    return box != null && block.lines().size() >= 3 && box.width() > 10 * fragment.height
        ? box
        : null;
  }
}
