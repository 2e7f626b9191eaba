package org.remblai.aligner.scoring;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.common.document.Answers;

/** A true record that may allow several answers for some of its values. Threads may share it. */
final class RecordAnswers {
  /** An answer for each list of them, by its place there, and the quality that they earn. */
  record Choice(List<Integer> places, double quality) {}

  private final JsonNode record;
  private final Function<JsonNode, List<ComparedRecord>> reader;

  /** Its lists of answers, each before those that lie in it. */
  private final List<JsonNode> lists = new ArrayList<>();

  private final IdentityHashMap<JsonNode, Integer> numberOfList = new IdentityHashMap<>();
  private final Map<List<Integer>, List<ComparedRecord>> variants = new ConcurrentHashMap<>();

  RecordAnswers(JsonNode record, Function<JsonNode, List<ComparedRecord>> reader) {
    this.record = record;
    this.reader = reader;
    collect(record);
  }

  private void collect(JsonNode node) {
    JsonNode answers = Answers.of(node);
    if (answers != null) {
      numberOfList.put(answers, lists.size());
      lists.add(answers);
    }
    node.forEach(this::collect);
  }

  /** Takes the best answer of each list in turn, which is the best of all as fields add up. */
  Choice best(ToDoubleFunction<List<ComparedRecord>> quality) {
    List<Integer> first = Collections.nCopies(lists.size(), 0);
    Choice best = new Choice(first, quality.applyAsDouble(variant(first)));
    for (int list = 0; list < lists.size(); list++) {
      for (int place = 1; place < lists.get(list).size() && best.quality() < 1; place++) {
        List<Integer> places = new ArrayList<>(best.places());
        places.set(list, place);
        double earned = quality.applyAsDouble(variant(places));
        best = earned > best.quality() ? new Choice(places, earned) : best;
      }
    }
    return best;
  }

  void keep(Choice choice, IdentityHashMap<JsonNode, Integer> placeInList) {
    numberOfList.forEach((list, number) -> placeInList.put(list, choice.places().get(number)));
  }

  private List<ComparedRecord> variant(List<Integer> places) {
    return variants.computeIfAbsent(
        places,
        unused ->
            reader.apply(
                Answers.chosen(
                    record, list -> places.get(requireNonNull(numberOfList.get(list))))));
  }
}
