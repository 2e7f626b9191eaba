package org.remblai.aligner.scoring;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.record.Alignment;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.NestedRecords;
import org.remblai.aligner.record.Pair;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.aligner.record.RecordList;
import org.remblai.aligner.record.ScalarOrList;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Metric;

/**
 * The metrics of one field: its quality over the pairs in which both sides have a value, against
 * the records that have one. A field of a nested list counts the nested records.
 */
final class FieldTally {
  private final RecordComparison recordComparison;
  private final int field;
  private final List<FieldTally> nested;
  private double truthQuality;
  private double predictedQuality;
  private int truth;
  private int predicted;
  private int exact;
  private long trueCharacters;

  /** Starts as every character of both sides, and falls by what each pair spares. */
  private long edits;

  /** Null unless the field is compared as text. */
  private final @Nullable ScalarOrList text;

  private FieldTally(RecordComparison recordComparison, int field) {
    this.recordComparison = recordComparison;
    this.field = field;
    text = comparison() instanceof ScalarOrList values && values.comparesText() ? values : null;
    nested =
        comparison() instanceof NestedRecords list ? forFields(list.recordComparison()) : List.of();
  }

  static Map<String, Map<String, Fraction>> of(
      RecordComparison recordComparison, Alignment alignment) {
    Map<String, Map<String, Fraction>> fields = new LinkedHashMap<>();
    for (FieldTally tally : forFields(recordComparison)) {
      tally.count(alignment.truth(), alignment.prediction());
      tally.earn(alignment.pairs());
      tally.report(fields);
    }
    return fields;
  }

  private static List<FieldTally> forFields(RecordComparison recordComparison) {
    List<FieldTally> tallies = new ArrayList<>();
    for (int field = 0; field < recordComparison.fields().size(); field++) {
      tallies.add(new FieldTally(recordComparison, field));
    }
    return tallies;
  }

  private Comparison comparison() {
    return recordComparison.fields().get(field).comparison();
  }

  private void count(List<ComparedRecord> truthRecords, List<ComparedRecord> predictedRecords) {
    for (ComparedRecord entry : truthRecords) {
      truth += entry.filled(field);
      int characters = characters(entry);
      trueCharacters += characters;
      edits += characters;
    }
    for (ComparedRecord entry : predictedRecords) {
      predicted += entry.filled(field);
      edits += characters(entry);
    }
    for (FieldTally inner : nested) {
      inner.count(within(truthRecords), within(predictedRecords));
    }
  }

  private int characters(ComparedRecord record) {
    if (text == null) {
      return 0;
    }
    return record.size() == 1
        ? ScalarOrList.characters(record.value(field))
        : record.records().stream().mapToInt(this::characters).sum();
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
            list.recordComparison()
                .align(NestedRecords.entries(ours), NestedRecords.entries(theirs));
        nested.forEach(inner -> inner.earn(inside.pairs()));
        quality = inside.softF1();
      } else {
        quality =
            pair.quality() == 1 && recordComparison.fields().get(field).weight() > 0
                ? 1
                : comparison().quality(ours, theirs);
      }
      quality = recordComparison.fields().get(field).credit(quality);
      if (RecordComparison.isPerfect(quality)) {
        exact += pair.truth().filled(field) + pair.prediction().filled(field);
      }
      if (text != null) {
        edits +=
            text.edits(ours, theirs) - characters(pair.truth()) - characters(pair.prediction());
      }
      truthQuality += quality * pair.truth().filled(field);
      predictedQuality += quality * pair.prediction().filled(field);
    }
  }

  private void report(Map<String, Map<String, Fraction>> into) {
    Map<String, Fraction> metrics =
        PairCredit.soft(truthQuality, truth, predictedQuality, predicted);
    metrics.put(Metric.EXACT.key(), new Fraction(exact, truth + predicted));
    if (text != null) {
      metrics.put(Metric.CER.key(), new Fraction((double) edits, (double) trueCharacters));
    }
    into.put(recordComparison.fields().get(field).name(), metrics);
    nested.forEach(inner -> inner.report(into));
  }
}
