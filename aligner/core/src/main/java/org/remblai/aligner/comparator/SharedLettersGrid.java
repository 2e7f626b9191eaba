package org.remblai.aligner.comparator;

import java.util.Arrays;
import org.remblai.aligner.distance.LetterBags;

/**
 * A sieve for a comparator whose quality is at most the share of letters that two texts have in
 * common.
 */
final class SharedLettersGrid extends Grid {
  private final LetterBags bags;

  SharedLettersGrid(
      Comparison comparison, ComparedValue[] rows, ComparedValue[] columns, boolean truthInRows) {
    super(comparison, rows, columns, truthInRows);
    bags = new LetterBags(Arrays.stream(columns).map(Text::codePoints).toArray(int[][]::new));
  }

  @Override
  public int sieve(int row, double floor, int[] into) {
    return bags.sharing(Text.codePoints(rows[row]), floor, into);
  }
}
