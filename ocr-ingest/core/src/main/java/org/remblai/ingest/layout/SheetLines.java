package org.remblai.ingest.layout;

import static java.util.Objects.requireNonNull;

import java.text.Bidi;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.ingest.format.ParsedSheet.BlockDraft;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/**
 * Cuts the lines of a sheet into fragments, at gaps wider than a space and at leader dots. The
 * scan's skew is taken out, and a sheet that reads from the right is mirrored.
 */
final class SheetLines {
  private static final int FEWEST_DOTS = 3;

  private final List<Fragment> fragments = new ArrayList<>();
  private final List<SourceLine> unplaced = new ArrayList<>();
  private final double skew;
  private final double space;
  private final int direction;

  SheetLines(List<BlockDraft> blocks) {
    List<SourceLine> lines = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      for (LineDraft line : blocks.get(i).lines()) {
        if (!line.text().isBlank()) {
          lines.add(new SourceLine(blocks.get(i), i, line, lines.size()));
        }
      }
    }
    DoubleStream.Builder slopes = DoubleStream.builder();
    DoubleStream.Builder gaps = DoubleStream.builder();
    int fromRight = 0;
    for (SourceLine source : lines) {
      fromRight += readsFromRight(source.line) ? 1 : 0;
      List<WordDraft> words = source.line.words();
      if (words.size() > 1 && runsAcross(words)) {
        Box first = box(words, 0);
        Box last = box(words, words.size() - 1);
        if (centre(last) - centre(first) > 8.0 * Math.max(1, first.height())) {
          slopes.add((middle(last) - middle(first)) / (centre(last) - centre(first)));
        }
        double gap = (double) box(words, 1).x() - first.right();
        if (gap < 1.4 * first.height()) {
          gaps.add(gap);
        }
      }
    }
    skew = median(slopes);
    space = median(gaps);
    direction = 2 * fromRight > lines.size() ? -1 : 1;
    lines.forEach(this::add);
  }

  List<Fragment> fragments() {
    return fragments;
  }

  /** What keeps its place: headers, marked cells, and lines that have no box or run downwards. */
  List<SourceLine> unplaced() {
    return unplaced;
  }

  private void add(SourceLine source) {
    LineDraft line = source.line;
    Box box = line.extent();
    if (box == null
        || box.height() == 0
        || (box.height() > 2L * box.width() && line.text().strip().length() > 2)
        || source.block.role() != BlockRole.BODY
        || source.block.cell() != null) {
      unplaced.add(source);
    } else if (direction < 0 || readsFromRight(line) || !runsAcross(line.words()) || !cut(source)) {
      Fragment.Piece whole =
          new Fragment.Piece(source, line.text().strip(), line.words(), true, List.of());
      fragments.add(fragment(whole, List.of(box)));
    }
  }

  /** Adds the fragments of a line, unless its words do not spell its text. */
  private boolean cut(SourceLine source) {
    List<WordDraft> words = source.line.words();
    String text = source.line.text();
    int[] starts = new int[words.size() + 1];
    double height = 0;
    int at = skipSpaces(text, 0);
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i).text().strip();
      if (word.isEmpty() || !text.startsWith(word, at)) {
        return false;
      }
      starts[i] = at;
      at = skipSpaces(text, at + word.length());
      height = Math.max(height, box(words, i).height());
    }
    starts[words.size()] = at;
    if (at < text.length()) {
      return false;
    }
    double usual = height(words.stream().map(word -> requireNonNull(word.box())).toList());
    // A typewriter's space is as wide as its letters are high.
    double wide = Math.max(0.9 * usual, Math.min(1.6 * space, 1.8 * usual));
    for (int from = 0, to = 1; to <= words.size(); to++) {
      int next = afterLeader(words, to, Math.min(height, 1.5 * usual));
      if (next > to
          || to == words.size()
          || box(words, to).x() - box(words, to - 1).right() >= wide) {
        List<WordDraft> own = words.subList(from, to);
        String spelt = text.substring(starts[from], starts[to]).strip();
        fragments.add(
            fragment(
                new Fragment.Piece(source, spelt, own, true, words.subList(to, next)),
                own.stream().map(word -> requireNonNull(word.box())).toList()));
        from = next;
        to = next;
      }
    }
    return true;
  }

  /** Where a leader that begins at a word ends. Engines read its dots as any character at all. */
  private static int afterLeader(List<WordDraft> words, int from, double height) {
    int to = from;
    int dots = 0;
    for (; to < words.size(); to++) {
      Box box = box(words, to);
      String text = words.get(to).text().strip();
      if (".·…".indexOf(text.charAt(0)) >= 0 && text.chars().allMatch(c -> ".·…".indexOf(c) >= 0)) {
        dots += text.length();
      } else if (Math.max(box.width(), box.height()) < 0.35 * height) {
        dots++;
      } else {
        break;
      }
    }
    // An ellipsis is shorter.
    return dots >= FEWEST_DOTS && box(words, to - 1).right() - box(words, from).x() > 3 * height
        ? to
        : from;
  }

  private Fragment fragment(Fragment.Piece piece, List<Box> boxes) {
    double left = Double.MAX_VALUE;
    double right = -Double.MAX_VALUE;
    double middles = 0;
    double weights = 0;
    for (Box box : boxes) {
      left = Math.min(left, box.x() + skew * box.y());
      right = Math.max(right, box.right() + skew * box.y());
      middles += (box.width() + 1.0) * (middle(box) - skew * centre(box));
      weights += box.width() + 1.0;
    }
    return new Fragment(
        List.of(piece),
        List.of(),
        direction > 0 ? left : -right,
        direction > 0 ? right : -left,
        middles / weights,
        height(boxes));
  }

  private static double height(List<Box> boxes) {
    double heights = 0;
    double weights = 0;
    for (Box box : boxes) {
      heights += (box.width() + 1.0) * box.height();
      weights += box.width() + 1.0;
    }
    return Math.max(1, heights / weights);
  }

  /** Whether each word has a box, to the right of the one before. */
  private static boolean runsAcross(List<WordDraft> words) {
    int x = Integer.MIN_VALUE;
    for (WordDraft word : words) {
      if (word.box() == null || word.box().x() <= x) {
        return false;
      }
      x = word.box().x();
    }
    return !words.isEmpty();
  }

  private static boolean readsFromRight(LineDraft line) {
    return Bidi.requiresBidi(line.text().toCharArray(), 0, line.text().length());
  }

  /** A line or two tell too little, and give 0. */
  private static double median(DoubleStream.Builder values) {
    double[] all = values.build().toArray();
    Arrays.sort(all);
    return all.length < 3 ? 0 : all[all.length / 2];
  }

  private static int skipSpaces(String text, int from) {
    int at = from;
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static Box box(List<WordDraft> words, int index) {
    return requireNonNull(words.get(index).box());
  }

  private static double centre(Box box) {
    return box.x() + box.width() / 2.0;
  }

  private static double middle(Box box) {
    return box.y() + box.height() / 2.0;
  }
}
