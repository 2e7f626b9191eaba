package org.remblai.aligner.finding;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.comparator.Jaccard;
import org.remblai.aligner.comparator.Text;
import org.remblai.aligner.finding.Finding.Evidence;
import org.remblai.aligner.finding.Finding.Kind;
import org.remblai.aligner.record.Alignment;
import org.remblai.aligner.record.ComparedField;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.NestedRecords;
import org.remblai.aligner.record.Pair;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.aligner.record.RecordList;
import org.remblai.aligner.record.ScalarOrList;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Owner;

/**
 * The differences inside paired records. Each field gives the values that it lost and those that it
 * gained; a value that one place lost and another gained is one finding, not two.
 */
final class ValueDifferences {
  /** {@code key} is equal for equal values. */
  private record Item(String key, JsonNode written) {}

  /** What one field of a pair of top records lost and gained. */
  private static final class Change {
    final Pair top;
    final String field;
    final boolean many;
    final List<Item> lost = new ArrayList<>();
    final List<Item> gained = new ArrayList<>();

    Change(Pair top, String field, boolean many) {
      this.top = top;
      this.field = field;
      this.many = many;
    }
  }

  private final List<Change> changes = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();

  /** Compares a pair of top records, or a pair of the nested records inside {@code top}. */
  void compare(RecordComparison recordComparison, Pair pair, Pair top) {
    for (int f = 0; f < recordComparison.fields().size(); f++) {
      if (recordComparison.quality(f, pair.truth(), pair.prediction()) == 1) {
        continue;
      }
      ComparedField field = recordComparison.fields().get(f);
      ComparedValue ours = pair.truth().value(f);
      ComparedValue theirs = pair.prediction().value(f);
      JsonNode truth = Findings.written(pair.truth(), field.path());
      JsonNode prediction = Findings.written(pair.prediction(), field.path());
      if (field.comparison() instanceof Jaccard) {
        sets(Jaccard.members(ours), Jaccard.members(theirs), change(top, field, true));
      } else if (field.comparison() instanceof NestedRecords nested
          && !(ours instanceof Text || theirs instanceof Text)) {
        lists(
            nested.recordComparison(),
            NestedRecords.entries(ours),
            NestedRecords.entries(theirs),
            change(top, field, true));
      } else if (field.comparison() instanceof ScalarOrList list
          && (ours instanceof RecordList || theirs instanceof RecordList)) {
        lists(
            list.recordComparison(),
            ScalarOrList.items(ours, truth),
            ScalarOrList.items(theirs, prediction),
            change(top, field, true));
      } else {
        scalars(ours, truth, theirs, prediction, change(top, field, false));
      }
    }
  }

  List<Finding> findings() {
    Map<String, List<Change>> losers = new HashMap<>();
    for (Change change : changes) {
      change.lost.forEach(
          item -> losers.computeIfAbsent(item.key(), key -> new ArrayList<>()).add(change));
    }
    changes.forEach(change -> misattributed(change, losers));
    for (Change change : changes) {
      if (!change.lost.isEmpty() || !change.gained.isEmpty()) {
        Kind kind =
            change.gained.isEmpty()
                ? Kind.VALUE_MISSING
                : change.lost.isEmpty() ? Kind.VALUE_EXTRA : Kind.VALUE_CHANGED;
        add(
            kind,
            change,
            change,
            new Evidence(shown(change, change.lost), shown(change, change.gained), null));
      }
    }
    return findings;
  }

  private Change change(Pair top, ComparedField field, boolean many) {
    Change change = new Change(top, field.name(), many);
    changes.add(change);
    return change;
  }

  private void scalars(
      ComparedValue ours,
      JsonNode truth,
      ComparedValue theirs,
      JsonNode prediction,
      Change change) {
    String form =
        ours instanceof Text && theirs instanceof Text
            ? TextVariants.between(ours.toString(), theirs.toString())
            : null;
    if (form != null) {
      add(Kind.FORM, change, change, new Evidence(truth, prediction, form));
      return;
    }
    if (!ours.isEmpty()) {
      change.lost.add(new Item(ours.toString(), truth));
    }
    if (!theirs.isEmpty()) {
      change.gained.add(new Item(theirs.toString(), prediction));
    }
  }

  private static void sets(List<JsonNode> ours, List<JsonNode> theirs, Change change) {
    addUnmatched(ours, theirs, change.lost);
    addUnmatched(theirs, ours, change.gained);
  }

  /** Adds the members of one list that the other lacks, or has fewer times. */
  private static void addUnmatched(List<JsonNode> members, List<JsonNode> others, List<Item> into) {
    Map<JsonNode, Integer> spare = new HashMap<>();
    others.forEach(other -> spare.merge(other, 1, Integer::sum));
    for (JsonNode member : members) {
      if (spare.merge(member, -1, Integer::sum) < 0) {
        into.add(new Item(member.asText(), member));
      }
    }
  }

  private void lists(
      RecordComparison recordComparison,
      List<ComparedRecord> ours,
      List<ComparedRecord> theirs,
      Change change) {
    Counterparts counterparts =
        Counterparts.of(recordComparison, recordComparison.align(ours, theirs));
    Alignment seen = counterparts.alignment();
    for (Pair pair : seen.pairs()) {
      Findings.ofWholePair(pair, counterparts, change.top, change.field).ifPresent(findings::add);
      compare(recordComparison, pair, change.top);
    }
    seen.unpairedTruth().forEach(entry -> change.lost.add(item(recordComparison, entry)));
    seen.unpairedPrediction().forEach(entry -> change.gained.add(item(recordComparison, entry)));
  }

  private static Item item(RecordComparison recordComparison, ComparedRecord entry) {
    boolean scalar = recordComparison.fields().size() == 1 && entry.source().isValueNode();
    return new Item(scalar ? entry.value(0).toString() : "#" + entry.fingerprint(), entry.source());
  }

  /** Takes out what {@code gainer} has from exactly one other place of the same field or record. */
  private void misattributed(Change gainer, Map<String, List<Change>> losers) {
    Map<Change, List<Item>> taken = new LinkedHashMap<>();
    for (Item item : List.copyOf(gainer.gained)) {
      List<Change> places = losers.getOrDefault(item.key(), new ArrayList<>());
      List<Change> from =
          places.stream()
              .filter(loser -> loser.top.equals(gainer.top) != loser.field.equals(gainer.field))
              .limit(2)
              .toList();
      if (from.size() == 1) {
        Change loser = from.get(0);
        places.remove(loser);
        loser.lost.removeIf(lost -> lost.key().equals(item.key()));
        gainer.gained.remove(item);
        taken.computeIfAbsent(loser, key -> new ArrayList<>()).add(item);
      }
    }
    taken.forEach(
        (loser, items) -> {
          String note =
              loser.top.equals(gainer.top) ? "given as " + gainer.field : "given to another record";
          add(
              Kind.MISATTRIBUTED,
              loser,
              gainer,
              new Evidence(shown(loser, items), shown(gainer, items), note));
        });
  }

  private void add(Kind kind, Change inTruth, Change inPrediction, Evidence evidence) {
    findings.add(
        new Finding(
            kind,
            kind == Kind.FORM ? Owner.INSTRUMENT : Owner.UNKNOWN,
            Findings.indexes(inTruth.top.truth()),
            Findings.indexes(inPrediction.top.prediction()),
            inTruth.field.equals(FieldPath.ROOT.toString()) ? null : inTruth.field,
            evidence));
  }

  private static @Nullable JsonNode shown(Change change, List<Item> items) {
    if (items.isEmpty()) {
      return null;
    }
    return change.many
        ? Json.MAPPER.createArrayNode().addAll(items.stream().map(Item::written).toList())
        : items.get(0).written();
  }
}
