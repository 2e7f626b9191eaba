package org.remblai.aligner.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Two lists of records, in the order in which they were matched, and the pairs between them. */
public record Alignment(
    List<ComparedRecord> truth, List<ComparedRecord> prediction, List<Pair> pairs) {
  public double softF1() {
    double earned = 0;
    for (Pair pair : pairs) {
      earned += pair.quality() * (pair.truth().size() + pair.prediction().size());
    }
    return earned / (truth.size() + prediction.size());
  }

  public Alignment with(List<Pair> otherPairs) {
    return new Alignment(truth, prediction, otherPairs);
  }

  /** An alignment for each group of records. A pair goes with its true record. */
  public Map<String, Alignment> split(Function<ComparedRecord, String> group) {
    Map<String, Alignment> parts = new HashMap<>();
    Function<ComparedRecord, Alignment> part =
        record ->
            parts.computeIfAbsent(
                group.apply(record),
                name -> new Alignment(new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
    for (Pair pair : pairs) {
      Alignment its = part.apply(pair.truth());
      its.truth.addAll(pair.truth().records());
      its.prediction.addAll(pair.prediction().records());
      its.pairs.add(pair);
    }
    unpairedTruth().forEach(record -> part.apply(record).truth.add(record));
    unpairedPrediction().forEach(record -> part.apply(record).prediction.add(record));
    return parts;
  }

  public List<ComparedRecord> unpairedTruth() {
    return unpaired(truth, Pair::truth);
  }

  public List<ComparedRecord> unpairedPrediction() {
    return unpaired(prediction, Pair::prediction);
  }

  private List<ComparedRecord> unpaired(
      List<ComparedRecord> all, Function<Pair, ComparedRecord> side) {
    Set<ComparedRecord> paired = new HashSet<>();
    pairs.forEach(pair -> paired.addAll(side.apply(pair).records()));
    return all.stream().filter(entry -> !paired.contains(entry)).toList();
  }
}
