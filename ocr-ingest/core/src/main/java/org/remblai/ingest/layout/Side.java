package org.remblai.ingest.layout;

import java.text.Collator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The lines along one side of a gutter, from top to bottom, and what kind of text they are. */
record Side(List<Fragment> lines) {
  double share(Predicate<Fragment> test) {
    return (double) lines.stream().filter(test).count() / lines.size();
  }

  double start() {
    return Fragment.median(lines, line -> line.left);
  }

  double end() {
    return Fragment.median(lines, line -> line.right);
  }

  /** The width of its longer lines. */
  double measure() {
    return Fragment.quantile(lines, 0.85, Fragment::width);
  }

  double extent() {
    return lines.get(lines.size() - 1).middle - lines.get(0).middle;
  }

  boolean isFigures() {
    return share(Fragment::isFigure) >= 0.5 && Fragment.median(lines, Fragment::wordCount) <= 4;
  }

  /** Engines read a rule between columns as ones, bars and thin letters. */
  boolean isRule() {
    return share(line -> line.text().matches("[1Iijlt|!]{1,2}")) >= 0.7;
  }

  boolean isLabels() {
    return share(Fragment::isLabel) >= 0.6;
  }

  /** Sentences or entries that run on from line to line. */
  boolean isRunningText() {
    return Fragment.median(lines, Fragment::wordCount) >= 3
        && share(line -> line.beginsInLowerCase() || line.isUnfinished()) >= 0.2
        && share(Fragment::beginsInLowerCase) < 1;
  }

  /** Whether two sides could hold the same kind of thing. */
  boolean resembles(Side other) {
    double ratio =
        Fragment.median(lines, Fragment::width) / Fragment.median(other.lines, Fragment::width);
    return ratio > 0.6
        && ratio < 1 / 0.6
        && Stream.<Predicate<Fragment>>of(Side::isPunctuated, Side::hasDigit, Fragment::isFigure)
            .allMatch(test -> Math.abs(share(test) - other.share(test)) < 0.45);
  }

  /** Whether each line is a whole entry, with parts of its own. */
  boolean isEntries() {
    return share(Side::isPunctuated) >= 0.6 && Fragment.median(lines, Fragment::wordCount) >= 2;
  }

  /** Whether a list in alphabetical order goes on from the foot of this side to the other. */
  boolean isSortedInto(Side other) {
    Collator alphabet = Collator.getInstance(Locale.ROOT);
    alphabet.setStrength(Collator.PRIMARY);
    List<String> texts =
        Stream.concat(lines.stream(), other.lines.stream()).map(Fragment::text).toList();
    int descents = 0;
    for (int i = 1; i < texts.size() && 7 * descents < texts.size(); i++) {
      descents += alphabet.compare(texts.get(i - 1), texts.get(i)) > 0 ? 1 : 0;
    }
    return texts.size() >= 6
        && 7 * descents < texts.size()
        && alphabet.compare(texts.get(lines.size() - 1), texts.get(lines.size())) <= 0;
  }

  private static boolean isPunctuated(Fragment line) {
    return line.text().contains(",") || line.text().endsWith(".");
  }

  private static boolean hasDigit(Fragment line) {
    return line.text().chars().anyMatch(Character::isDigit);
  }
}
