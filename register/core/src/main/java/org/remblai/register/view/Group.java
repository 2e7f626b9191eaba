package org.remblai.register.view;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.PageDetails;

/** Records that are shown side by side: a pair, a merge or a split, or one with no counterpart. */
final class Group {
  final SortedSet<Integer> truth = new TreeSet<>();
  final SortedSet<Integer> prediction = new TreeSet<>();
  final List<PageDetails.Link> pairs = new ArrayList<>();
  final List<Finding> findings = new ArrayList<>();

  /** The groups of a page in the order of its truth, with what is spurious where it was printed. */
  static List<Group> of(
      ComparedRecords sides, List<PageDetails.Link> pairs, List<Finding> findings) {
    Grouper grouper = new Grouper(sides);
    pairs.stream()
        .filter(PageDetails.Link::hit)
        .forEach(pair -> grouper.join(pair.truth(), pair.prediction()));
    for (Finding finding : findings) {
      // A misattributed value names two records that are no counterparts.
      if (finding.kind() != Finding.Kind.MISATTRIBUTED) {
        for (int truth : finding.truth()) {
          finding.prediction().forEach(other -> grouper.join(truth, other));
        }
      }
    }
    for (PageDetails.Link pair : pairs) {
      Group ours = grouper.ofTruth.get(pair.truth());
      Group theirs = grouper.ofPrediction.get(pair.prediction());
      boolean alone =
          ours != null && theirs != null && ours.prediction.isEmpty() && theirs.truth.isEmpty();
      if (alone && pair.quality() >= sides.recordComparison().threshold() / 2) {
        grouper.join(pair.truth(), pair.prediction());
      }
      if (ours != null && ours.prediction.contains(pair.prediction())) {
        ours.pairs.add(pair);
      }
    }
    for (Finding finding : findings) {
      Stream.concat(
              finding.truth().stream().map(grouper.ofTruth::get),
              finding.prediction().stream().map(grouper.ofPrediction::get))
          .filter(Objects::nonNull)
          .distinct()
          .forEach(group -> group.findings.add(finding));
    }
    return grouper.inOrder();
  }

  private static final class Grouper {
    final NavigableMap<Integer, Group> ofTruth = new TreeMap<>();
    final NavigableMap<Integer, Group> ofPrediction = new TreeMap<>();

    Grouper(ComparedRecords sides) {
      for (int record : sides.truth().keySet()) {
        ofTruth.computeIfAbsent(record, key -> new Group()).truth.add(record);
      }
      for (int record : sides.prediction().keySet()) {
        ofPrediction.computeIfAbsent(record, key -> new Group()).prediction.add(record);
      }
    }

    void join(int truth, int prediction) {
      Group kept = ofTruth.get(truth);
      Group taken = ofPrediction.get(prediction);
      if (kept != null && taken != null && !kept.equals(taken)) {
        kept.truth.addAll(taken.truth);
        kept.prediction.addAll(taken.prediction);
        taken.truth.forEach(record -> ofTruth.put(record, kept));
        taken.prediction.forEach(record -> ofPrediction.put(record, kept));
      }
    }

    List<Group> inOrder() {
      Map<Group, Integer> places = new LinkedHashMap<>();
      ofTruth.values().forEach(group -> places.put(group, group.truth.first()));
      int last = -1;
      for (Group group : ofPrediction.values()) {
        places.putIfAbsent(group, last);
        last = requireNonNull(places.get(group));
      }
      return places.entrySet().stream()
          .sorted(Map.Entry.comparingByValue())
          .map(Map.Entry::getKey)
          .toList();
    }
  }
}
