package org.remblai.aligner.inventory;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.MeaningComparison;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.comparator.TextComparison;
import org.remblai.aligner.matching.Assignment;
import org.remblai.aligner.matching.Nearest;
import org.remblai.aligner.matching.Weights;
import org.remblai.aligner.meaning.EmbeddingModel;
import org.remblai.aligner.record.ComparedField;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.Matching;
import org.remblai.aligner.record.Qualities;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.common.document.FieldPath;

/**
 * Finds for each item of one list its partner in another. One to one, it is the transport of least
 * cost when each item moves whole, which is an assignment. Many to one, each item takes its
 * nearest. No table of all pairs is held, and the order of the lists decides no tie.
 */
public final class ListMatcher {
  /** The most items of a list. Time grows with the product of the two lengths. */
  public static final int LIMIT = 50_000;

  /** An item of the second list, by its place from 0. */
  public record Partner(int index, double quality) {}

  /**
   * What an item of the first list found.
   *
   * @param partner null if it is left over
   * @param runnerUp the nearest item but its partner; null if no other is like it at all
   */
  public record ItemMatch(@Nullable Partner partner, @Nullable Partner runnerUp) {}

  private final RecordComparison comparison;

  /** A pair needs the comparison's threshold. */
  public ListMatcher(RecordComparison comparison) {
    this.comparison = comparison;
  }

  /** For terms, by their letters whatever their case and accents, or by meaning under a model. */
  public static ListMatcher ofTerms(@Nullable EmbeddingModel model, double threshold) {
    Comparison terms =
        model != null
            ? new MeaningComparison(Normalising.DEFAULT, model)
            : TextComparison.levenshtein(
                new Normalising(
                    List.of(
                        Normalising.Step.ACCENTS,
                        Normalising.Step.LOWERCASE,
                        Normalising.Step.SPACES,
                        Normalising.Step.TRIM)));
    return new ListMatcher(
        new RecordComparison(
            List.of(new ComparedField("term", FieldPath.ROOT, 1, terms)),
            false,
            Matching.ASSIGNMENT,
            threshold));
  }

  /** A choice for each item of {@code first}, in its order. */
  public List<ItemMatch> match(List<JsonNode> first, List<JsonNode> second, boolean manyToOne) {
    List<ComparedRecord> rows = read(first);
    List<ComparedRecord> columns = read(second);
    ItemMatch[] choices = new ItemMatch[rows.size()];
    if (rows.isEmpty() || columns.isEmpty()) {
      return Collections.nCopies(rows.size(), new ItemMatch(null, null));
    }
    PairWeights all = new PairWeights(rows, columns, true, false);
    int[] assigned = manyToOne ? null : assign(rows, columns);
    IntStream.range(0, rows.size())
        .parallel()
        .forEach(row -> choices[rows.get(row).index()] = choose(all, row, assigned));
    return List.of(choices);
  }

  private List<ComparedRecord> read(List<JsonNode> items) {
    List<ComparedRecord> records = new ArrayList<>();
    items.forEach(item -> records.add(comparison.entry(records.size(), item)));
    records.sort(
        Comparator.comparingLong(ComparedRecord::fingerprint)
            .thenComparing(record -> record.source().toString()));
    return records;
  }

  /** The column of each row, if it has one. The solver wants the shorter list as its rows. */
  private int[] assign(List<ComparedRecord> rows, List<ComparedRecord> columns) {
    boolean turned = rows.size() > columns.size();
    PairWeights hits =
        turned
            ? new PairWeights(columns, rows, false, true)
            : new PairWeights(rows, columns, true, true);
    Assignment assignment = Assignment.of(hits);
    int[] assigned = new int[rows.size()];
    Arrays.fill(assigned, Assignment.NONE);
    for (int row = 0; row < hits.rows(); row++) {
      int column = assignment.column(row);
      if (column != Assignment.NONE) {
        assigned[turned ? column : row] = turned ? row : column;
      }
    }
    return assigned;
  }

  private ItemMatch choose(PairWeights table, int row, int @Nullable [] assigned) {
    // The better of the two comes last.
    int[] nearest = Nearest.columns(table, row, 2);
    int best = nearest[nearest.length - 1];
    int column = assigned == null ? best : assigned[row];
    Partner partner = column == Assignment.NONE ? null : table.partner(row, column);
    if (partner == null || !comparison.isHit(partner.quality())) {
      return new ItemMatch(null, table.partner(row, best));
    }
    int other = column == best ? nearest[0] : best;
    return new ItemMatch(partner, other == column ? null : table.partner(row, other));
  }

  /** Qualities, in which an item that is written just the same wins over one that only reads so. */
  private final class PairWeights implements Weights {
    private final List<ComparedRecord> rows;
    private final List<ComparedRecord> columns;
    private final Qualities qualities;
    private final long least;

    /**
     * With {@code hitsOnly}, a pair under the threshold weighs nothing, so it displaces no other.
     */
    PairWeights(
        List<ComparedRecord> rows,
        List<ComparedRecord> columns,
        boolean firstInRows,
        boolean hitsOnly) {
      this.rows = rows;
      this.columns = columns;
      qualities =
          new Qualities(
              comparison, firstInRows ? rows : columns, firstInRows ? columns : rows, firstInRows);
      least = hitsOnly ? (long) (comparison.threshold() * Qualities.UNIT) : 0;
    }

    @Nullable Partner partner(int row, int column) {
      double quality = qualities.quality(row, column);
      return quality > 0 ? new Partner(columns.get(column).index(), quality) : null;
    }

    @Override
    public int rows() {
      return rows.size();
    }

    @Override
    public int columns() {
      return columns.size();
    }

    @Override
    public long most() {
      return qualities.most() + 1;
    }

    @Override
    public long weight(int row, int column) {
      return adjusted(row, column, qualities.weight(row, column));
    }

    @Override
    public void row(int row, long[] into) {
      qualities.row(row, into);
      for (int column = 0; column < columns.size(); column++) {
        into[column] = adjusted(row, column, into[column]);
      }
    }

    @Override
    public boolean repeats(int row) {
      return rows.get(row).source().equals(rows.get(row - 1).source());
    }

    @Override
    public int sieve(int row, long floor, int[] into) {
      return qualities.sieve(row, Math.max(floor, least) - 1, into);
    }

    private long adjusted(int row, int column, long weight) {
      if (weight >= Qualities.UNIT && rows.get(row).source().equals(columns.get(column).source())) {
        return weight + 1;
      }
      return weight < least ? 0 : weight;
    }
  }
}
