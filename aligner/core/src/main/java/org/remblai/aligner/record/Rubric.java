package org.remblai.aligner.record;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import org.remblai.aligner.comparator.Value;
import org.remblai.aligner.matching.Assignment;
import org.remblai.aligner.matching.OrderedMatching;
import org.remblai.common.document.Limits;

/**
 * How the records of one list are read, compared and paired.
 *
 * @param skipEmpty whether a field that is empty on both sides is left out; otherwise it agrees
 */
public record Rubric(List<Field> fields, boolean skipEmpty, Matching matching, double threshold) {
  /** Lets 1 − 1/10 reach a threshold of 0.9, whichever way it was rounded. */
  private static final double ROUNDING = 1e-12;

  /** Reads a list of records, or one record that stands alone. */
  public List<Entry> read(JsonNode records) {
    Limits.checkList(records.size());
    List<Entry> entries = new ArrayList<>(records.size());
    int index = 0;
    for (JsonNode record : records.isArray() ? records : List.of(records)) {
      if (!record.isNull() && !record.isMissingNode()) {
        entries.add(entry(index, record));
      }
      index++;
    }
    return arranged(entries);
  }

  public Entry entry(int index, JsonNode record) {
    Value[] values = new Value[fields.size()];
    for (int f = 0; f < values.length; f++) {
      Field field = fields.get(f);
      values[f] = field.comparison().read(field.path().in(record));
    }
    return new Entry(index, record, values, List.of());
  }

  /** Sorts records by their content, so that their order cannot decide between equal matchings. */
  public List<Entry> arranged(List<Entry> entries) {
    if (matching != Matching.ORDERED) {
      entries.sort(Entry.CANONICAL);
    }
    return entries;
  }

  /** The weighted mean of the fields' qualities; 1 when no field counts. */
  public double quality(Entry truth, Entry prediction) {
    double earned = 0;
    double counted = 0;
    for (int f = 0; f < fields.size(); f++) {
      if (!(skipEmpty && truth.values[f].isEmpty() && prediction.values[f].isEmpty())) {
        earned += fields.get(f).weight() * quality(f, truth, prediction);
        counted += fields.get(f).weight();
      }
    }
    return counted == 0 ? 1 : earned / counted;
  }

  /** The quality of one field; 1 when it is empty on both sides. */
  public double quality(int field, Entry truth, Entry prediction) {
    Value a = truth.values[field];
    Value b = prediction.values[field];
    if (a.isEmpty() || b.isEmpty()) {
      return a.isEmpty() && b.isEmpty() ? 1 : 0;
    }
    return fields.get(field).comparison().quality(a, b);
  }

  public boolean isHit(double quality) {
    return quality >= threshold - ROUNDING;
  }

  public Alignment align(List<Entry> truth, List<Entry> prediction) {
    if (truth.isEmpty() || prediction.isEmpty()) {
      return new Alignment(truth, prediction, List.of());
    }
    Qualities qualities = new Qualities(this, truth, prediction);
    int[] columns =
        switch (matching) {
          case ASSIGNMENT, TRANSPORT -> Assignment.of(qualities).completed();
          case ORDERED -> OrderedMatching.of(qualities);
          case LEAVES -> Assignment.of(new LeafWeights(qualities)).completed();
        };
    Alignment alignment = new Alignment(truth, prediction, qualities.pairs(columns));
    return matching == Matching.TRANSPORT ? Grouping.of(this, alignment) : alignment;
  }

  /** The record that holds all that two others do. */
  Entry unite(Entry first, Entry second) {
    Value[] values = new Value[fields.size()];
    for (int f = 0; f < values.length; f++) {
      Value a = first.values[f];
      Value b = second.values[f];
      values[f] = a.isEmpty() ? b : b.isEmpty() ? a : fields.get(f).comparison().unite(a, b);
    }
    List<Entry> parts = new ArrayList<>(first.records());
    parts.addAll(second.records());
    return new Entry(first.index(), first.source(), values, parts);
  }
}
