package org.remblai.assessment.blame;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.finding.Differences;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.Finding.Evidence;
import org.remblai.aligner.finding.Finding.Kind;
import org.remblai.assessment.blame.GroundedValue.Standing;
import org.remblai.assessment.grounding.Omission;
import org.remblai.common.document.FieldPath;
import org.remblai.common.measure.Owner;
import org.remblai.common.page.Span;

/** Gives owners to the findings of a page, from where each side's values are printed. */
final class RecordBlame {
  /** The share of a page's true records that have a field, from which it is expected of any. */
  private static final double USUAL = 0.75;

  private final Differences differences;
  private final GroundedValues truth;
  private final GroundedValues prediction;

  /** The pairs that fell under the threshold because the prediction copies what the OCR misread. */
  private final Map<Integer, Integer> misread = new HashMap<>();

  /**
   * The true values that are printed outside their entry. Finding one in another proves no fault.
   */
  private final Set<String> strays = new HashSet<>();

  private @Nullable Set<FieldPath> usualFields;

  RecordBlame(Differences differences, GroundedValues truth, GroundedValues prediction) {
    this.differences = differences;
    this.truth = truth;
    this.prediction = prediction;
    differences
        .weakPairs()
        .forEach(
            (ours, theirs) -> {
              if (copiesAMisreading(
                  truth.of(differences.truth(ours)),
                  prediction.of(differences.prediction(theirs)))) {
                misread.put(ours, theirs);
              }
            });
    differences.truthIndexes().stream()
        .flatMap(index -> truth.of(differences.truth(index)).stream())
        .filter(value -> value.is(Standing.ELSEWHERE))
        .forEach(value -> strays.add(value.value().asText()));
  }

  List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    for (Finding finding : differences.findings()) {
      findings.addAll(finding.owner() == Owner.UNKNOWN ? examine(finding) : List.of(finding));
    }
    findings.addAll(unclaimed());
    findings.sort(
        Comparator.comparingInt(
            finding -> finding.truth().isEmpty() ? Integer.MAX_VALUE : finding.truth().get(0)));
    return findings;
  }

  private List<Finding> examine(Finding finding) {
    List<GroundedValue> ours =
        finding.truth().stream().flatMap(i -> truth.of(differences.truth(i)).stream()).toList();
    List<GroundedValue> theirs =
        finding.prediction().stream()
            .flatMap(i -> prediction.of(differences.prediction(i)).stream())
            .toList();
    return switch (finding.kind()) {
      case OMITTED ->
          List.of(
              (misread.containsKey(finding.truth().get(0)) ? Attribution.MISREAD : omitted(ours))
                  .on(finding));
      case SPURIOUS ->
          List.of(
              (misread.containsValue(finding.prediction().get(0))
                      ? Attribution.MISREAD
                      : spuriousRecord(theirs))
                  .on(finding));
      case MERGED, SPLIT, MOVED ->
          List.of(
              (omitted(ours) == Attribution.RECORD_MISSED
                      ? Attribution.MISCUT
                      : Attribution.NO_EVIDENCE)
                  .on(finding));
      default -> new ValueBlame(this, finding, ours, theirs).findings();
    };
  }

  /** What most of a record's values show. A number alone is somewhere on any page. */
  static Attribution omitted(List<GroundedValue> record) {
    if (most(record, value -> value.is(Standing.ABSENT)) || lacksItsWords(record)) {
      return Attribution.NOT_IN_OCR;
    }
    return record.stream().anyMatch(GroundedValue::inEntry)
            && most(record, value -> value.inEntry() || value.is(Standing.ELSEWHERE))
        ? Attribution.RECORD_MISSED
        : Attribution.NO_EVIDENCE;
  }

  private static boolean copiesAMisreading(List<GroundedValue> ours, List<GroundedValue> theirs) {
    return theirs.stream().allMatch(GroundedValue::inEntry)
        && !ours.stream().allMatch(value -> value.is(Standing.PRINTED))
        && most(
            ours,
            value ->
                theirs.stream()
                    .anyMatch(
                        other -> other.field().equals(value.field()) && other.resembles(value)));
  }

  private static boolean lacksItsWords(List<GroundedValue> record) {
    List<GroundedValue> words = record.stream().filter(value -> !isNumber(value)).toList();
    return !words.isEmpty() && words.stream().allMatch(value -> value.is(Standing.ABSENT));
  }

  /**
   * Any scrap of a page is printed on it, so only one that is like the true records is a suspect.
   */
  private Attribution spuriousRecord(List<GroundedValue> record) {
    Attribution verdict = spurious(record);
    return verdict == Attribution.SUSPECT && !fields(record).containsAll(usualFields())
        ? Attribution.SCRAP
        : verdict;
  }

  private Set<FieldPath> usualFields() {
    if (usualFields == null) {
      Map<FieldPath, Integer> counts = new HashMap<>();
      for (int index : differences.truthIndexes()) {
        fields(truth.of(differences.truth(index)))
            .forEach(field -> counts.merge(field, 1, Integer::sum));
      }
      counts.values().removeIf(count -> count < USUAL * differences.truthIndexes().size());
      usualFields = counts.keySet();
    }
    return usualFields;
  }

  private static Set<FieldPath> fields(List<GroundedValue> record) {
    return record.stream().map(GroundedValue::field).collect(Collectors.toSet());
  }

  Attribution spurious(List<GroundedValue> record) {
    if (record.isEmpty()) {
      return Attribution.NO_EVIDENCE;
    }
    if (!record.stream().allMatch(GroundedValue::inEntry)) {
      return record.stream().anyMatch(value -> value.is(Standing.ABSENT))
          ? Attribution.INVENTED
          : record.stream().anyMatch(value -> value.is(Standing.ELSEWHERE))
              ? Attribution.BORROWED
              : Attribution.NO_EVIDENCE;
    }
    return record.stream().anyMatch(value -> truth.claims(value) || isStray(value))
        ? Attribution.BORROWED
        : Attribution.SUSPECT;
  }

  /**
   * Whether the page bears out a predicted value that the truth lacks. A page prints many numbers,
   * so one must also be introduced like those that the truth takes.
   */
  boolean bearsOut(GroundedValue predicted) {
    Span place = predicted.place();
    return predicted.is(Standing.PRINTED)
        && !truth.claims(predicted)
        && (place == null
            || !isNumber(predicted)
            || !truth.hasEntries()
            || truth.omissions().stream()
                .anyMatch(omission -> place.overlaps(omission.start(), omission.end())));
  }

  /** The numbers that both sides lack, in entries whose true values are all printed as they are. */
  private List<Finding> unclaimed() {
    List<Omission> numbers =
        truth.omissions().stream()
            .filter(
                omission -> omission.kind().equals("number") && !strays.contains(omission.text()))
            .filter(prediction.omissions()::contains)
            .toList();
    if (numbers.isEmpty()) {
      return List.of();
    }
    Map<Integer, List<Integer>> counterparts = differences.counterparts();
    NavigableMap<Integer, Integer> recordAt = new TreeMap<>();
    for (int index : differences.truthIndexes()) {
      truth.of(differences.truth(index)).stream()
          .filter(GroundedValue::inEntry)
          .map(GroundedValue::place)
          .filter(Objects::nonNull)
          .forEach(place -> recordAt.put(place.start(), index));
    }
    List<Finding> findings = new ArrayList<>();
    for (Omission number : numbers) {
      Map.Entry<Integer, Integer> before = recordAt.floorEntry(number.start());
      List<Integer> predicted = before == null ? null : counterparts.get(before.getValue());
      if (before != null
          && predicted != null
          && truth.of(differences.truth(before.getValue())).stream()
              .allMatch(value -> value.is(Standing.PRINTED))) {
        String note =
            number.text() + " is printed in the entry, and neither side has it; check the truth";
        findings.add(
            new Finding(
                Kind.UNCLAIMED,
                Owner.TRUTH,
                List.of(before.getValue()),
                predicted,
                null,
                new Evidence(null, null, note)));
      }
    }
    return findings;
  }

  /** Whether the words of a true record stand here, as when its entry was cut in two. */
  private boolean isStray(GroundedValue predicted) {
    return !isNumber(predicted) && strays.contains(predicted.value().asText());
  }

  private static boolean isNumber(GroundedValue reading) {
    return reading.value().asText().chars().allMatch(Character::isDigit);
  }

  private static boolean most(List<GroundedValue> record, Predicate<GroundedValue> test) {
    return 2 * record.stream().filter(test).count() > record.size();
  }
}
