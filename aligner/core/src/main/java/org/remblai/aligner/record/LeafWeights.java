package org.remblai.aligner.record;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.remblai.aligner.comparator.Text;
import org.remblai.aligner.matching.Weights;

/**
 * Weights under which every leaf of the shorter side is paired, for the least total edit distance.
 * Of the matchings that reach it, that of the greatest quality wins.
 */
final class LeafWeights implements Weights {
  /** One edit outweighs the qualities of all pairs, each of which is shifted down to see to it. */
  private static final long EDIT = 1L << 44;

  private final Qualities qualities;
  private final int[] rowLengths;
  private final int[] columnLengths;
  private final int longest;
  private final int shift;

  LeafWeights(Qualities qualities) {
    this.qualities = qualities;
    rowLengths = lengths(qualities.rows);
    columnLengths = lengths(qualities.columns);
    longest = Stream.of(rowLengths, columnLengths).flatMapToInt(Arrays::stream).max().orElse(0);
    shift =
        Long.numberOfTrailingZeros(Qualities.UNIT / EDIT)
            + (Integer.SIZE - Integer.numberOfLeadingZeros(qualities.rows()));
  }

  @Override
  public int rows() {
    return qualities.rows();
  }

  @Override
  public int columns() {
    return qualities.columns();
  }

  @Override
  public boolean repeats(int row) {
    return qualities.repeats(row);
  }

  @Override
  public long most() {
    return (longest + 2) * EDIT;
  }

  @Override
  public long weight(int row, int column) {
    return weight(row, column, qualities.weight(row, column));
  }

  @Override
  public void row(int row, long[] into) {
    qualities.row(row, into);
    for (int column = 0; column < columnLengths.length; column++) {
      into[column] = weight(row, column, into[column]);
    }
  }

  private long weight(int row, int column, long quality) {
    int longer = Math.max(rowLengths[row], columnLengths[column]);
    long distance = Math.round((1 - (double) quality / Qualities.UNIT) * longer);
    return (longest + 1 - distance) * EDIT + (quality >> shift);
  }

  private static int[] lengths(List<ComparedRecord> leaves) {
    return leaves.stream().mapToInt(leaf -> Text.codePoints(leaf.value(0)).length).toArray();
  }
}
