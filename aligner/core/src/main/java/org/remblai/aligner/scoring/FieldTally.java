package org.remblai.aligner.scoring;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.record.Alignment;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.NestedRecords;
import org.remblai.aligner.record.Pair;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.aligner.record.RecordList;
import org.remblai.common.measure.Fraction;

/**
 * The soft metrics of one field: its quality over the pairs in which both sides have a value,
 * against the records that have one. A field of a nested list counts the nested records.
 */
final class FieldTally {
  private final RecordComparison rubric;
  private final int field;
  private final List<FieldTally> nested;
  private double truthQuality;
  private double predictedQuality;
  private int truth;
  private int predicted;

  private FieldTally(RecordComparison rubric, int field) {
    this.rubric = rubric;
    this.field = field;
    nested = comparison() instanceof NestedRecords list ? forFields(list.rubric()) : List.of();
  }

  static Map<String, Map<String, Fraction>> of(RecordComparison rubric, Alignment alignment) {
    Map<String, Map<String, Fraction>> fields = new LinkedHashMap<>();
    for (FieldTally tally : forFields(rubric)) {
      tally.count(alignment.truth(), alignment.prediction());
      tally.earn(alignment.pairs());
      tally.report(fields);
    }
    return fields;
  }

  private static List<FieldTally> forFields(RecordComparison rubric) {
    List<FieldTally> tallies = new ArrayList<>();
    for (int field = 0; field < rubric.fields().size(); field++) {
      tallies.add(new FieldTally(rubric, field));
    }
    return tallies;
  }

  private Comparison comparison() {
    return rubric.fields().get(field).comparison();
  }

  private void count(List<ComparedRecord> truthRecords, List<ComparedRecord> predictedRecords) {
    for (ComparedRecord entry : truthRecords) {
      truth += entry.filled(field);
    }
    for (ComparedRecord entry : predictedRecords) {
      predicted += entry.filled(field);
    }
    for (FieldTally inner : nested) {
      inner.count(within(truthRecords), within(predictedRecords));
    }
  }

  private List<ComparedRecord> within(List<ComparedRecord> records) {
    return records.stream().flatMap(e -> NestedRecords.entries(e.value(field)).stream()).toList();
  }

  private void earn(List<Pair> pairs) {
    for (Pair pair : pairs) {
      ComparedValue ours = pair.truth().value(field);
      ComparedValue theirs = pair.prediction().value(field);
      if (ours.isEmpty() || theirs.isEmpty()) {
        continue;
      }
      double quality;
      if (comparison() instanceof NestedRecords list
          && ours instanceof RecordList
          && theirs instanceof RecordList) {
        Alignment inside =
            list.rubric().align(NestedRecords.entries(ours), NestedRecords.entries(theirs));
        nested.forEach(inner -> inner.earn(inside.pairs()));
        quality = inside.softF1();
      } else {
        quality =
            pair.quality() == 1 && rubric.fields().get(field).weight() > 0
                ? 1
                : comparison().quality(ours, theirs);
      }
      truthQuality += quality * pair.truth().filled(field);
      predictedQuality += quality * pair.prediction().filled(field);
    }
  }

  private void report(Map<String, Map<String, Fraction>> into) {
    into.put(
        rubric.fields().get(field).name(),
        PairCredit.soft(truthQuality, truth, predictedQuality, predicted));
    nested.forEach(inner -> inner.report(into));
  }
}
