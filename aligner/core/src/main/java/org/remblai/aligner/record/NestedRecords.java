package org.remblai.aligner.record;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.comparator.Text;
import org.remblai.aligner.comparator.TextComparison;
import org.remblai.aligner.comparator.Value;

/**
 * A list of objects inside a record. Its quality is the soft F1 of its own matching. Some records
 * have text in its place, such as a cross-reference, which is compared as text.
 */
public record NestedRecords(Rubric rubric) implements Comparison {
  private static final Comparison TEXT = TextComparison.levenshtein(Normalising.DEFAULT);

  /** The records of a value that this comparator read. */
  public static List<Entry> entries(Value value) {
    return value instanceof Entries entries ? entries.list() : List.of();
  }

  @Override
  public Value read(JsonNode node) {
    if (node.isValueNode()) {
      return TEXT.read(node);
    }
    List<Entry> entries = rubric.read(node);
    entries.removeIf(entry -> Arrays.stream(entry.values).allMatch(Value::isEmpty));
    return entries.isEmpty() ? Value.EMPTY : new Entries(entries);
  }

  @Override
  public double quality(Value truth, Value prediction) {
    if (truth instanceof Text || prediction instanceof Text) {
      return truth instanceof Text && prediction instanceof Text
          ? TEXT.quality(truth, prediction)
          : 0;
    }
    List<Entry> a = entries(truth);
    List<Entry> b = entries(prediction);
    boolean oneToOne = rubric.matching() != Matching.TRANSPORT || a.size() == b.size();
    if (Math.min(a.size(), b.size()) > 1 || !oneToOne) {
      return rubric.align(a, b).softF1();
    }
    // With one record on a side, the best pair is the whole matching.
    double best = 0;
    for (int i = 0; i < a.size(); i++) {
      for (int j = 0; j < b.size(); j++) {
        best = Math.max(best, rubric.quality(a.get(i), b.get(j)));
      }
    }
    return 2 * best / (a.size() + b.size());
  }

  @Override
  public Value unite(Value first, Value second) {
    if (first instanceof Text || second instanceof Text) {
      return first instanceof Text ? second : first;
    }
    List<Entry> all = new ArrayList<>(entries(first));
    all.addAll(entries(second));
    return first.fingerprint() == second.fingerprint() ? first : new Entries(rubric.arranged(all));
  }
}
