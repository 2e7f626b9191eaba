package org.remblai.aligner.record;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Value;

/** A list of objects inside a record. Its quality is the soft F1 of its own matching. */
public record NestedRecords(Rubric rubric) implements Comparison {
  /** The records of a value that this comparator read. */
  public static List<Entry> entries(Value value) {
    return value instanceof Entries entries ? entries.list() : List.of();
  }

  @Override
  public Value read(JsonNode node) {
    List<Entry> entries = rubric.read(node);
    entries.removeIf(entry -> Arrays.stream(entry.values).allMatch(Value::isEmpty));
    return entries.isEmpty() ? Value.EMPTY : new Entries(entries);
  }

  @Override
  public double quality(Value truth, Value prediction) {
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
    List<Entry> all = new ArrayList<>(entries(first));
    all.addAll(entries(second));
    return first.fingerprint() == second.fingerprint() ? first : new Entries(rubric.arranged(all));
  }
}
