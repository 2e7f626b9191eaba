package org.remblai.extractor.tagger.feature;

import static java.util.Objects.requireNonNull;
import static org.remblai.extractor.tagger.crf.Hashes.coarse;
import static org.remblai.extractor.tagger.crf.Hashes.mix;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.remblai.common.page.Box;
import org.remblai.common.page.CleanLine;
import org.remblai.common.page.TableCell;
import org.remblai.common.page.TypeStyle;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;
import org.remblai.common.value.Letters;
import org.remblai.extractor.tagger.token.Cells;
import org.remblai.extractor.tagger.token.Tokens;

/** What the layout says of a token: its type, its region, and its cell's place and neighbours. */
final class LayoutFeatures {
  private static final int LABEL_WORDS = 4;
  private static final int STEM = 4;
  private static final int NEARBY_CELLS = 10;
  private static final Pattern WORD = Pattern.compile("\\p{L}+|[#%\\p{Sc}]");
  private static final long[] NO_WORDS = {0};

  private final Tokens tokens;
  private final Cells cells;
  private final int usualHeight;
  private final double usualSize;
  private final Box printed;

  /** By cell: its first words, what it is made of, and the cell that names its column. */
  private final long[][] words;

  private final long[] outline;
  private final int[] header;

  /** By cell: the features of all its tokens, and those of its first alone. */
  private final long[][] ofCell;

  private final long[][] ofOpening;

  LayoutFeatures(Tokens tokens) {
    this.tokens = tokens;
    cells = tokens.cells();
    int size = cells.size();
    usualHeight =
        IntStream.range(0, size)
            .map(cell -> cells.get(cell).height())
            .sorted()
            .skip(size / 2)
            .findFirst()
            .orElse(1);
    usualSize =
        IntStream.range(0, tokens.lines())
            .mapToDouble(line -> tokens.row(line).layout().styleAt(0).size())
            .sorted()
            .skip(tokens.lines() / 2)
            .findFirst()
            .orElse(0);
    printed =
        IntStream.range(0, size)
            .mapToObj(cell -> cells.get(cell).box())
            .reduce((one, other) -> requireNonNull(Box.around(one, other)))
            .orElse(new Box(0, 0, 0, 0));
    words = IntStream.range(0, size).mapToObj(this::stems).toArray(long[][]::new);
    outline = IntStream.range(0, size).mapToLong(cell -> makeUp(cells.text(cell))).toArray();
    header = new int[size];
    Arrays.setAll(header, this::findHeader);
    ofCell = IntStream.range(0, size).mapToObj(this::describe).toArray(long[][]::new);
    ofOpening = IntStream.range(0, size).mapToObj(this::describeOpening).toArray(long[][]::new);
  }

  void add(int token, long kind, FeatureList features) {
    int line = tokens.line(token);
    CleanLine layout = tokens.row(line).layout();
    if (!layout.labels().isEmpty()) {
      features.beginGroup(500);
      features.add(layout.labels().hashCode());
      features.add(
          mix(
              layout.labels().get(0).hashCode(),
              token == tokens.first(line) ? (layout.opensBlock() ? 2 : 1) : 0));
    }
    int cell = cells.at(tokens.position(token));
    if (!layout.styles().isEmpty()) {
      long style = style(token, cell);
      features.beginGroup(510);
      features.add(style);
      features.add(
          mix(style, token == 0 ? 0 : style(token - 1, cells.at(tokens.position(token - 1)))));
    }
    if (cell != Cells.NONE) {
      Range range = cells.get(cell).range();
      boolean opens = tokens.position(token) == range.from();
      boolean closes = tokens.position(token) + tokens.to(token) - tokens.from(token) == range.to();
      features.addKeys(ofCell[cell]);
      features.beginGroup(520);
      features.add(mix(opens ? 1 : 0, closes ? 1 : 0, kind));
      features.add(mix(opens ? 1 : 0, closes ? 1 : 0, outline[cell]));
      if (opens) {
        features.addKeys(ofOpening[cell]);
      }
    }
  }

  private long style(int token, int cell) {
    Spread.Row row = cell == Cells.NONE ? tokens.row(tokens.line(token)) : cells.get(cell).row();
    TypeStyle style = row.layout().styleAt(tokens.position(token) - row.range().from());
    return mix(
        (style.bold() ? 1 : 0) + (style.italic() ? 2 : 0) + (style.smallCaps() ? 4 : 0),
        style.size() == 0 || usualSize == 0 ? 0 : steps(style.size() / usualSize));
  }

  private long[] describe(int cell) {
    Box box = cells.get(cell).box();
    int left = cells.left(cell);
    int right = cells.right(cell);
    int above = cells.above(cell);
    FeatureList features = new FeatureList();
    features.beginGroup(530);
    features.add(steps((double) cells.get(cell).height() / usualHeight));
    features.add(mix(count(cell, cells::left), count(cell, cells::right)));
    if (isColumned(cell)) {
      features.add(mix(count(cell, cells::right), outline[cell]));
      features.add(mix(count(cell, cells::left), outline[cell]));
      features.add(mix(outline(left), outline[cell], outline(right)));
      features.add(mix(outline(above), outline[cell], outline(cells.below(cell))));
      features.add(across(box.x()));
      features.add(across(box.right()));
      features.add(mix(across(box.x()) / 3, 5L * (box.y() - printed.y()) / (printed.height() + 1)));
      features.addEach(words(left));
      features.addEach(words(above));
      features.addEach(words(header[cell]));
      features.add(Arrays.hashCode(words(left)));
      features.add(Arrays.hashCode(words(header[cell])));
      features.add(Arrays.hashCode(words(above)));
      features.addEach(words(top(cell)));
      features.addEach(words(cells.above(top(cell))));
      features.add(
          mix(
              count(cell, at -> cells.isStacked(at) ? cells.above(at) : Cells.NONE),
              outline[cell]));
      features.add(words(cells.below(cell))[0]);
    }
    TableCell inTable = cells.get(cell).inTable();
    if (inTable != null) {
      features.beginGroup(560);
      features.add(inTable.column());
      features.add(inTable.header() ? 1 : 0);
    }
    return features.toArray();
  }

  /** Whether a cell carries on what stands above it, or begins something. */
  private long[] describeOpening(int cell) {
    Cells.Cell own = cells.get(cell);
    int above = cells.above(cell);
    long indent = indent(cell);
    FeatureList features = new FeatureList();
    features.beginGroup(570);
    features.add(indent);
    features.add(mix(indent, shortfall(cell)));
    features.add(mix(indent, Character.getType(cells.text(cell).charAt(0))));
    features.add(own.row().layout().opensBlock() ? 1 : 0);
    if (above != Cells.NONE) {
      long gap =
          Math.max(
              -1,
              Math.min(6, 2L * (own.box().y() - cells.get(above).box().bottom()) / usualHeight));
      features.add(gap);
      features.add(mix(gap, cells.alignment(cell, above)));
      features.add(mix(indent, indent(above)));
      features.add(mix(indent, shortfall(above)));
      features.add(
          mix(
              cells.isStacked(cell) ? 1 : 0,
              count(cell, cells::right),
              count(above, cells::right)));
    }
    return features.toArray();
  }

  /** Whether a line nearby has several cells. In running text, neighbours say nothing new. */
  private boolean isColumned(int cell) {
    return nearby(cell).anyMatch(other -> cells.left(other) != Cells.NONE);
  }

  /** In half lines, from the margin of the cells nearby that share some of its width. */
  private long indent(int cell) {
    int margin = inColumn(cell).mapToInt(Box::x).min().orElse(0);
    return coarse(Math.round(2f * (cells.get(cell).box().x() - margin) / usualHeight));
  }

  /** 0 if its last printed line reaches the right margin, 1 if it nearly does, and else 2. */
  private long shortfall(int cell) {
    List<Box> lines = cells.get(cell).row().layout().boxes();
    Box last =
        lines.size() > 1 && cells.get(cell).inTable() == null
            ? lines.get(lines.size() - 1)
            : cells.get(cell).box();
    int room = inColumn(cell).mapToInt(Box::right).max().orElse(0) - last.right();
    return room < usualHeight ? 0 : room < 4 * usualHeight ? 1 : 2;
  }

  private Stream<Box> inColumn(int cell) {
    Box own = cells.get(cell).box();
    return nearby(cell)
        .mapToObj(other -> cells.get(other).box())
        .filter(box -> box.x() <= own.right() && own.x() <= box.right());
  }

  private IntStream nearby(int cell) {
    return IntStream.range(
        Math.max(0, cell - NEARBY_CELLS), Math.min(cells.size(), cell + NEARBY_CELLS));
  }

  /**
   * The nearest cell above whose line has several cells and no number. A cell that shares no width
   * with its header takes the one at the same place in a line of as many cells, or else the
   * nearest.
   */
  private int findHeader(int cell) {
    int end = cell - count(cell, cells::left);
    for (int last = end - 1; last >= 0 && end - last < 400; last -= count(last, cells::left) + 1) {
      int first = last - count(last, cells::left);
      if (last - first >= 2
          && IntStream.rangeClosed(first, last).allMatch(at -> (outline[at] & 2) == 0)) {
        Box own = cells.get(cell).box();
        return IntStream.rangeClosed(first, last)
            .boxed()
            .min(Comparator.comparingInt(at -> distance(own, cells.get(at).box())))
            .orElseThrow();
      }
    }
    return Cells.NONE;
  }

  /** From side to side; below 0 as far as they share their width. */
  private static int distance(Box one, Box other) {
    return Math.max(one.x(), other.x()) - Math.min(one.right(), other.right());
  }

  private int top(int cell) {
    int top = cell;
    for (int i = 0; i < NEARBY_CELLS && cells.isStacked(top); i++) {
      top = cells.above(top);
    }
    return top;
  }

  /** How many steps can be taken from a cell. */
  private static int count(int cell, IntUnaryOperator step) {
    int count = 0;
    for (int at = step.applyAsInt(cell); at != Cells.NONE && count < 40; at = step.applyAsInt(at)) {
      count++;
    }
    return count;
  }

  private long across(int x) {
    return 12L * (x - printed.x()) / (printed.width() + 1);
  }

  private long[] words(int cell) {
    return cell == Cells.NONE ? NO_WORDS : words[cell];
  }

  private long outline(int cell) {
    return cell == Cells.NONE ? -1 : outline[cell];
  }

  private long[] stems(int cell) {
    long[] stems =
        WORD.matcher(cells.text(cell))
            .results()
            .limit(LABEL_WORDS)
            .mapToLong(word -> Letters.fold(StringUtils.left(word.group(), STEM)).hashCode())
            .distinct()
            .toArray();
    return stems.length == 0 ? new long[] {1} : stems;
  }

  /** A bit each for words, for a number, for beginning with a digit, and for a colon at the end. */
  private static long makeUp(String text) {
    return (text.chars().filter(Character::isLetter).count() > 1 ? 1L : 0)
        + (text.chars().filter(Character::isDigit).count() > 1 || StringUtils.isNumeric(text)
            ? 2
            : 0)
        + (Character.isDigit(text.charAt(0)) ? 4 : 0)
        + (text.endsWith(":") ? 8 : 0);
  }

  /** A ratio of sizes, in steps of about a third. */
  private static long steps(double ratio) {
    return Math.max(-2, Math.min(3, Math.round(3 * Math.log(ratio))));
  }
}
