package org.remblai.aligner.scoring;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.remblai.aligner.matching.Assignment;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.Matching;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.common.document.Answers;
import org.remblai.common.document.FieldPath;

/**
 * Chooses, wherever a truth allows several {@link Answers}, the one that suits a prediction best.
 * Records are first paired by the most that any of their answers can earn.
 */
final class AnswerChoice {
  private final RecordComparison recordComparison;
  private final FieldPath records;
  private final Function<JsonNode, List<ComparedRecord>> documentReader;
  private final JsonNode truth;
  private final List<ComparedRecord> predicted;
  private final IdentityHashMap<JsonNode, Integer> placeInList = new IdentityHashMap<>();

  AnswerChoice(
      RecordComparison recordComparison,
      FieldPath records,
      Function<JsonNode, List<ComparedRecord>> documentReader,
      JsonNode truth,
      JsonNode prediction) {
    this.recordComparison = recordComparison;
    this.records = records;
    this.documentReader = documentReader;
    this.truth = truth;
    predicted = documentReader.apply(prediction);
  }

  /** The truth with one answer in each place. */
  JsonNode truth() {
    if (recordComparison.matching() == Matching.LEAVES) {
      RecordAnswers whole = new RecordAnswers(truth, documentReader);
      whole.keep(whole.best(this::softF1), placeInList);
    } else {
      choose(truth, 0);
    }
    return chosen();
  }

  private JsonNode chosen() {
    return Answers.chosen(truth, list -> placeInList.getOrDefault(list, 0));
  }

  private double softF1(List<ComparedRecord> answered) {
    return answered.isEmpty() && predicted.isEmpty()
        ? 1
        : recordComparison.align(answered, predicted).softF1();
  }

  /** Follows the path to the records, on which a whole list of them may be one answer. */
  private void choose(JsonNode node, int depth) {
    JsonNode answers = Answers.of(node);
    if (answers != null) {
      int best = 0;
      double most = -1;
      for (int place = 0; place < answers.size(); place++) {
        placeInList.put(answers, place);
        choose(answers.get(place), depth);
        double earned = softF1(documentReader.apply(chosen()));
        best = earned > most ? place : best;
        most = Math.max(most, earned);
      }
      placeInList.put(answers, best);
    } else if (depth == records.size()) {
      chooseInRecords(node.isArray() ? node.valueStream().toList() : List.of(node));
    } else if (node.isArray()) {
      node.forEach(item -> choose(item, depth));
    } else {
      choose(node.path(records.keys().get(depth)), depth + 1);
    }
  }

  private void chooseInRecords(List<JsonNode> written) {
    List<RecordAnswers> ours =
        written.stream()
            .map(
                record -> new RecordAnswers(record, one -> List.of(recordComparison.entry(0, one))))
            .toList();
    int[] partners =
        Assignment.partners(
            ours.size(), predicted.size(), (i, j) -> best(ours.get(i), j).quality());
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] != Assignment.NONE) {
        ours.get(i).keep(best(ours.get(i), partners[i]), placeInList);
      }
    }
  }

  private RecordAnswers.Choice best(RecordAnswers record, int partner) {
    return record.best(variant -> recordComparison.quality(variant.get(0), predicted.get(partner)));
  }
}
