package org.remblai.aligner.finding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.remblai.aligner.comparator.Text;
import org.remblai.aligner.record.Alignment;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.Grouping;
import org.remblai.aligner.record.Matching;
import org.remblai.aligner.record.Pair;
import org.remblai.aligner.record.RecordComparison;

/**
 * The pairs that a reader would see, whatever the matching scored: the hits, and with them records
 * that only differ in form, were moved, or were merged or split. All others are lost or invented.
 *
 * @param moved the true records that an ordered matching had to leave out
 */
record Counterparts(Alignment alignment, Set<ComparedRecord> moved) {
  /** How many records that share a value are tried for a difference of form. */
  private static final int NAMESAKES = 64;

  static Counterparts of(RecordComparison recordComparison, Alignment scored) {
    List<Pair> pairs = new ArrayList<>(hits(recordComparison, scored.pairs()));
    Set<ComparedRecord> moved = new HashSet<>();
    if (recordComparison.matching() == Matching.ORDERED) {
      RecordComparison unordered =
          new RecordComparison(
              recordComparison.fields(),
              recordComparison.skipEmpty(),
              Matching.ASSIGNMENT,
              recordComparison.threshold());
      Alignment rest = scored.with(pairs);
      for (Pair pair :
          hits(
              recordComparison,
              unordered.align(rest.unpairedTruth(), rest.unpairedPrediction()).pairs())) {
        pairs.add(pair);
        moved.add(pair.truth());
      }
    }
    pairs.addAll(sameButForForm(recordComparison, scored.with(pairs)));
    if (recordComparison.matching() == Matching.LEAVES) {
      return new Counterparts(scored.with(pairs), moved);
    }
    // Each piece of a split may be too small for a hit, so weak pairs take part in the grouping.
    Set<ComparedRecord> taken = new HashSet<>();
    pairs.forEach(
        pair ->
            Stream.of(pair.truth(), pair.prediction())
                .forEach(side -> taken.addAll(side.records())));
    scored.pairs().stream()
        .filter(
            pair ->
                !pair.isGroup()
                    && !taken.contains(pair.truth())
                    && !taken.contains(pair.prediction()))
        .forEach(pairs::add);
    return new Counterparts(
        scored.with(
            hits(recordComparison, Grouping.of(recordComparison, scored.with(pairs)).pairs())),
        moved);
  }

  private static List<Pair> hits(RecordComparison recordComparison, List<Pair> pairs) {
    return pairs.stream().filter(pair -> recordComparison.isHit(pair.quality())).toList();
  }

  /** Pairs of leftover records that would be hits if form were forgiven, with that quality. */
  private static List<Pair> sameButForForm(RecordComparison recordComparison, Alignment hits) {
    Map<String, List<ComparedRecord>> byKey = new HashMap<>();
    for (ComparedRecord prediction : hits.unpairedPrediction()) {
      keys(recordComparison, prediction)
          .forEach(key -> byKey.computeIfAbsent(key, k -> new ArrayList<>()).add(prediction));
    }
    List<Pair> candidates = new ArrayList<>();
    for (ComparedRecord truth : hits.unpairedTruth()) {
      keys(recordComparison, truth)
          .flatMap(key -> byKey.getOrDefault(key, List.of()).stream().limit(NAMESAKES))
          .distinct()
          .map(
              prediction ->
                  new Pair(truth, prediction, forgiving(recordComparison, truth, prediction)))
          .filter(pair -> recordComparison.isHit(pair.quality()))
          .forEach(candidates::add);
    }
    candidates.sort(Comparator.comparingDouble(Pair::quality).reversed());
    Set<ComparedRecord> taken = new HashSet<>();
    List<Pair> pairs = new ArrayList<>();
    for (Pair pair : candidates) {
      if (!taken.contains(pair.truth()) && taken.add(pair.prediction())) {
        taken.add(pair.truth());
        pairs.add(pair);
      }
    }
    return pairs;
  }

  private static Stream<String> keys(RecordComparison recordComparison, ComparedRecord entry) {
    return IntStream.range(0, recordComparison.fields().size())
        .filter(field -> entry.value(field) instanceof Text)
        .boxed()
        .flatMap(
            field ->
                TextVariants.keys(entry.value(field).toString()).stream()
                    .map(key -> field + " " + key));
  }

  private static double forgiving(
      RecordComparison recordComparison, ComparedRecord truth, ComparedRecord prediction) {
    ComparedRecord mended = prediction;
    for (int field = 0; field < recordComparison.fields().size(); field++) {
      if (truth.value(field) instanceof Text ours
          && prediction.value(field) instanceof Text theirs
          && TextVariants.between(ours.toString(), theirs.toString()) != null) {
        mended = mended.with(field, ours);
      }
    }
    return recordComparison.quality(truth, mended);
  }
}
