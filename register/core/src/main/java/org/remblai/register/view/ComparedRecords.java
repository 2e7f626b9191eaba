package org.remblai.register.view;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.Matching;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.assessment.report.PageReport;
import org.remblai.common.json.Pointers;

/**
 * The records of a page as the instrument reads them, by their numbers.
 *
 * @param recordComparison has no fields when nothing was compared
 * @param pointers where each value of the prediction stands in it, by identity
 */
record ComparedRecords(
    RecordComparison recordComparison,
    NavigableMap<Integer, ComparedRecord> truth,
    NavigableMap<Integer, ComparedRecord> prediction,
    IdentityHashMap<JsonNode, String> pointers) {

  static ComparedRecords of(PageReport report, @Nullable Instrument instrument) {
    JsonNode prediction = report.data();
    IdentityHashMap<JsonNode, String> pointers = new IdentityHashMap<>();
    Pointers.walk(prediction).forEach((pointer, value) -> pointers.putIfAbsent(value, pointer));
    if (instrument != null && report.scoring() != null) {
      Scorer scorer = new Scorer(instrument);
      return new ComparedRecords(
          instrument.recordComparison(),
          numbered(report.truth(), scorer::read),
          numbered(prediction, scorer::read),
          pointers);
    }
    RecordComparison none = new RecordComparison(List.of(), false, Matching.ORDERED, 0);
    Function<JsonNode, List<ComparedRecord>> read =
        data -> none.read((instrument == null ? report.records() : instrument.records()).in(data));
    return new ComparedRecords(none, new TreeMap<>(), numbered(prediction, read), pointers);
  }

  String pointer(int predicted) {
    return pointers.getOrDefault(requireNonNull(prediction.get(predicted)).source(), "");
  }

  private static NavigableMap<Integer, ComparedRecord> numbered(
      @Nullable JsonNode document, Function<JsonNode, List<ComparedRecord>> read) {
    NavigableMap<Integer, ComparedRecord> records = new TreeMap<>();
    if (document != null && !document.isMissingNode()) {
      read.apply(document).forEach(record -> records.put(record.index(), record));
    }
    return records;
  }
}
