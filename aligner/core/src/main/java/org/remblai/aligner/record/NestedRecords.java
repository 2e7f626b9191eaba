package org.remblai.aligner.record;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.comparator.Text;
import org.remblai.aligner.comparator.TextComparison;

/**
 * A list of objects inside a record. Its quality is the soft F1 of its own matching. Some records
 * have text in its place, such as a cross-reference, which is compared as text.
 */
public record NestedRecords(RecordComparison recordComparison) implements Comparison {
  private static final Comparison TEXT = TextComparison.levenshtein(Normalising.DEFAULT);

  /** The records of a value that this comparator read. */
  public static List<ComparedRecord> entries(ComparedValue value) {
    return value instanceof RecordList entries ? entries.list() : List.of();
  }

  @Override
  public ComparedValue read(JsonNode node) {
    if (node.isValueNode()) {
      return TEXT.read(node);
    }
    List<ComparedRecord> entries = recordComparison.read(node);
    entries.removeIf(entry -> Arrays.stream(entry.values).allMatch(ComparedValue::isEmpty));
    return entries.isEmpty() ? ComparedValue.EMPTY : new RecordList(entries);
  }

  @Override
  public double quality(ComparedValue truth, ComparedValue prediction) {
    if (truth instanceof Text || prediction instanceof Text) {
      return truth instanceof Text && prediction instanceof Text
          ? TEXT.quality(truth, prediction)
          : 0;
    }
    List<ComparedRecord> a = entries(truth);
    List<ComparedRecord> b = entries(prediction);
    boolean oneToOne = recordComparison.matching() != Matching.TRANSPORT || a.size() == b.size();
    if (Math.min(a.size(), b.size()) > 1 || !oneToOne) {
      return recordComparison.align(a, b).softF1();
    }
    // With one record on a side, the best pair is the whole matching.
    double best = 0;
    for (int i = 0; i < a.size(); i++) {
      for (int j = 0; j < b.size(); j++) {
        best = Math.max(best, recordComparison.quality(a.get(i), b.get(j)));
      }
    }
    return 2 * best / (a.size() + b.size());
  }

  @Override
  public ComparedValue unite(ComparedValue first, ComparedValue second) {
    if (first instanceof Text || second instanceof Text) {
      return first instanceof Text ? second : first;
    }
    List<ComparedRecord> all = new ArrayList<>(entries(first));
    all.addAll(entries(second));
    return first.fingerprint() == second.fingerprint()
        ? first
        : new RecordList(recordComparison.arranged(all));
  }
}
