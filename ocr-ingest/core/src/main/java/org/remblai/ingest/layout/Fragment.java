package org.remblai.ingest.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.remblai.common.page.TypeStyle;
import org.remblai.ingest.format.ParsedSheet.LineDraft;
import org.remblai.ingest.format.ParsedSheet.WordDraft;

/** Words that stand side by side, measured on the sheet as if it were straight. */
final class Fragment {
  /**
   * The part of a fragment that one line of the file gives.
   *
   * @param space whether a space parts it from the piece before
   * @param leader the dots that lead from it to the next column
   */
  record Piece(
      SourceLine source,
      String text,
      List<WordDraft> words,
      boolean space,
      List<WordDraft> leader) {
    Piece withSpace(boolean other) {
      return new Piece(source, text, words, other, leader);
    }

    boolean isWholeLine() {
      return words.size() + leader.size() == source.line.words().size();
    }
  }

  final List<Piece> pieces;

  /** The fragments that were joined to make it, if any. */
  final List<Fragment> parts;

  final double left;
  final double right;
  final double middle;

  /** That of its words, on average. */
  final double height;

  /** The line of the file that gives most of it. */
  final SourceLine source;

  private @Nullable String text;

  Fragment(
      List<Piece> pieces,
      List<Fragment> parts,
      double left,
      double right,
      double middle,
      double height) {
    this.pieces = pieces;
    this.parts = parts;
    this.left = left;
    this.right = right;
    this.middle = middle;
    this.height = height;
    Piece longest = pieces.get(0);
    for (Piece piece : pieces) {
      longest = piece.text().length() > longest.text().length() ? piece : longest;
    }
    source = longest.source();
  }

  /** Joins fragments that are given from left to right. A word that was cut in two is mended. */
  static Fragment join(List<Fragment> row) {
    if (row.size() == 1) {
      return row.get(0);
    }
    List<Piece> pieces = new ArrayList<>();
    Fragment before = null;
    for (Fragment part : row) {
      pieces.add(part.pieces.get(0).withSpace(before == null || !before.runsInto(part)));
      pieces.addAll(part.pieces.subList(1, part.pieces.size()));
      before = part;
    }
    Fragment widest = row.stream().max(Comparator.comparingDouble(Fragment::width)).orElseThrow();
    return new Fragment(
        pieces, row, row.get(0).left, row.get(row.size() - 1).right, widest.middle, widest.height);
  }

  private boolean runsInto(Fragment next) {
    return Math.abs(next.left - right) < 0.2 * height
        && Character.isLetter(text().charAt(text().length() - 1))
        && next.beginsInLowerCase();
  }

  static double quantile(List<Fragment> all, double share, ToDoubleFunction<Fragment> measure) {
    return all.stream()
        .mapToDouble(measure)
        .sorted()
        .toArray()[(int) (share * (all.size() - 1) + 0.5)];
  }

  static double median(List<Fragment> all, ToDoubleFunction<Fragment> measure) {
    return quantile(all, 0.5, measure);
  }

  double width() {
    return right - left;
  }

  /** How much of a horizontal range it covers; negative when it lies that far outside. */
  double overlap(double from, double to) {
    return Math.min(right, to) - Math.max(left, from);
  }

  boolean isLevelWith(Fragment other) {
    return Math.abs(middle - other.middle) < 0.5 * Math.max(height, other.height)
        && Math.max(height, other.height) < 2.5 * Math.min(height, other.height);
  }

  /** Whether the file has this and the fragment to its right on one line. */
  boolean sharesLineWith(Fragment next) {
    return last().source() == next.pieces.get(0).source();
  }

  boolean hasLeader() {
    return !last().leader().isEmpty();
  }

  /** A number, an amount, a date or a list of pages, perhaps with its unit. */
  boolean isFigure() {
    String printed = text();
    int digits = 0;
    int letters = 0;
    for (int i = 0; i < printed.length(); i++) {
      digits += Character.isDigit(printed.charAt(i)) ? 1 : 0;
      letters += Character.isLetter(printed.charAt(i)) ? 1 : 0;
    }
    return digits > 0 && letters <= Math.max(3, digits);
  }

  boolean isLabel() {
    return text().endsWith(":");
  }

  boolean beginsInLowerCase() {
    return Character.isLowerCase(text().codePointAt(0));
  }

  /** Whether it ends on a hyphen, a comma or the like. */
  boolean isUnfinished() {
    return "-\u00AD\u00AC\u2E17,;&".indexOf(text().charAt(text().length() - 1)) >= 0;
  }

  int wordCount() {
    return 1 + text().length() - text().replace(" ", "").length();
  }

  /** Without its final leader. */
  String text() {
    if (text == null) {
      text = pieces.size() == 1 ? last().text() : draft(false).text();
    }
    return text;
  }

  /** As a line; the file's own, if it is all of one. Only a table can do without a leader. */
  LineDraft draft(boolean withLeader) {
    StringBuilder spelt = new StringBuilder();
    List<WordDraft> words = new ArrayList<>();
    boolean oneSource = true;
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      if (pieces.size() == 1 && piece.isWholeLine() && (withLeader || !hasLeader())) {
        return source.line;
      }
      spelt.append(piece.space() && i > 0 ? " " : "").append(piece.text());
      words.addAll(piece.words().isEmpty() ? List.of(asWord(piece.source().line)) : piece.words());
      if (withLeader || i + 1 < pieces.size()) {
        piece.leader().forEach(dot -> spelt.append(' ').append(dot.text()));
        words.addAll(piece.leader());
      }
      oneSource &= piece.source() == source;
    }
    if (oneSource && words.size() == source.line.words().size()) {
      return source.line;
    }
    LineDraft ending = last().source().line;
    boolean endsLine =
        ending.words().isEmpty()
            || ending.words().get(ending.words().size() - 1).equals(words.get(words.size() - 1));
    return new LineDraft(
        spelt.toString(),
        null,
        source.line.confidence(),
        words,
        endsLine ? ending.brokenWord() : null);
  }

  private static WordDraft asWord(LineDraft line) {
    return new WordDraft(line.text(), line.box(), line.confidence(), TypeStyle.UNSTATED);
  }

  private Piece last() {
    return pieces.get(pieces.size() - 1);
  }
}
