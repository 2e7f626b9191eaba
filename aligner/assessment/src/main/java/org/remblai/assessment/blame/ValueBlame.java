package org.remblai.assessment.blame;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Scalars;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.Finding.Evidence;
import org.remblai.aligner.finding.Finding.Kind;
import org.remblai.assessment.blame.GroundedValue.Standing;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;

/**
 * Gives an owner to a difference inside a pair of records. A list may lose one value to the OCR and
 * another to the system, so its finding is split by what the page shows of each item.
 */
final class ValueBlame {
  /** An item that one side lacks, with its values. */
  private record Item(JsonNode written, List<GroundedValue> values) {
    boolean isScalar() {
      return values.size() == 1;
    }

    GroundedValue value() {
      return values.get(0);
    }
  }

  private record Share(List<JsonNode> lost, List<JsonNode> gained) {}

  private final RecordBlame page;
  private final Finding finding;
  private final List<Item> lost;
  private final List<Item> gained;
  private final Map<Attribution, Share> shares = new EnumMap<>(Attribution.class);

  /** The readings are those of the finding's records. */
  ValueBlame(
      RecordBlame page,
      Finding finding,
      List<GroundedValue> truth,
      List<GroundedValue> prediction) {
    this.page = page;
    this.finding = finding;
    FieldPath field = finding.field() == null ? FieldPath.ROOT : FieldPath.parse(finding.field());
    lost = items(finding.evidence().truth(), truth, field);
    gained =
        items(
            finding.evidence().prediction(),
            prediction,
            finding.kind() == Kind.MISATTRIBUTED ? FieldPath.ROOT : field);
  }

  List<Finding> findings() {
    boolean oneForOne = lost.size() == 1 && gained.size() == 1;
    for (Item item : lost) {
      Item instead =
          oneForOne
              ? gained.get(0)
              : gained.stream().filter(other -> alike(item, other)).findFirst().orElse(null);
      Share share = share(instead == null ? missing(item) : changed(item, instead));
      share.lost().add(item.written());
      if (instead != null) {
        gained.remove(instead);
        share.gained().add(instead.written());
      }
    }
    gained.forEach(item -> share(extra(item)).gained().add(item.written()));
    if (shares.size() <= 1) {
      return List.of(
          shares.keySet().stream().findFirst().orElse(Attribution.NO_EVIDENCE).on(finding));
    }
    return shares.entrySet().stream()
        .map(share -> share.getKey().on(part(share.getValue())))
        .toList();
  }

  private static Attribution missing(Item item) {
    if (!item.isScalar()) {
      return RecordBlame.omitted(item.values());
    }
    return switch (item.value().standing()) {
      case PRINTED, MISREAD -> Attribution.MISSED;
      case ABSENT -> Attribution.NOT_IN_OCR;
      case ELSEWHERE -> Attribution.ELSEWHERE;
      case UNTRACEABLE -> Attribution.NO_EVIDENCE;
    };
  }

  private Attribution extra(Item item) {
    Attribution verdict = page.spurious(item.values());
    return verdict == Attribution.SUSPECT && item.isScalar() && !page.bearsOut(item.value())
        ? Attribution.BORROWED
        : verdict;
  }

  private Attribution changed(Item item, Item instead) {
    if (!item.isScalar() || !instead.isScalar()) {
      return missing(item);
    }
    GroundedValue ours = item.value();
    GroundedValue theirs = instead.value();
    if (ours.is(Standing.PRINTED) || ours.is(Standing.UNTRACEABLE)) {
      return missing(item);
    }
    if (finding.kind() != Kind.MISATTRIBUTED
        && theirs.is(Standing.PRINTED)
        && ours.resembles(theirs)) {
      return Attribution.MISREAD;
    }
    return !ours.inEntry() && page.bearsOut(theirs) ? Attribution.SUSPECT : missing(item);
  }

  /** Whether one item of a list was likely given for another. */
  private boolean alike(Item item, Item other) {
    return item.isScalar()
        && other.isScalar()
        && (finding.kind() == Kind.MISATTRIBUTED
            ? item.value().says(other.value().value())
            : item.value().resembles(other.value()));
  }

  private Share share(Attribution verdict) {
    return shares.computeIfAbsent(
        verdict, unused -> new Share(new ArrayList<>(), new ArrayList<>()));
  }

  private Finding part(Share share) {
    Kind kind =
        finding.kind() == Kind.MISATTRIBUTED
            ? Kind.MISATTRIBUTED
            : share.gained().isEmpty()
                ? Kind.VALUE_MISSING
                : share.lost().isEmpty() ? Kind.VALUE_EXTRA : Kind.VALUE_CHANGED;
    Evidence evidence =
        new Evidence(listed(share.lost()), listed(share.gained()), finding.evidence().note());
    return new Finding(
        kind, finding.owner(), finding.truth(), finding.prediction(), finding.field(), evidence);
  }

  private static @Nullable JsonNode listed(List<JsonNode> items) {
    return items.isEmpty() ? null : Json.MAPPER.createArrayNode().addAll(items);
  }

  private static List<Item> items(
      @Nullable JsonNode evidence, List<GroundedValue> record, FieldPath field) {
    List<Item> items = new ArrayList<>();
    for (JsonNode written :
        evidence == null
            ? List.<JsonNode>of()
            : evidence.isArray() ? evidence : List.of(evidence)) {
      List<GroundedValue> values = new ArrayList<>();
      Scalars.forEach(
          written,
          scalar ->
              record.stream()
                  .filter(value -> value.field().startsWith(field) && value.says(scalar))
                  .findFirst()
                  .ifPresent(values::add));
      items.add(new Item(written, values));
    }
    return items;
  }
}
