package org.remblai.register.view;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.aligner.record.ComparedField;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.assessment.grounding.Located;
import org.remblai.assessment.report.PageReport;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Pointers;

/**
 * A {@link Group} as the table of a page shows it.
 *
 * @param truth the numbers of its true records, with spaces between; likewise {@code prediction}
 * @param pair null when the matching did not pair them
 */
public record Row(
    String truth,
    String prediction,
    PageDetails.@Nullable Link pair,
    List<Line> lines,
    List<Remark> remarks) {

  /**
   * One field.
   *
   * @param flag the grounding's status when a value is not in its own entry; else empty
   * @param confidence the lowest in the field
   * @param missed where the true values that the prediction lacks are printed; null if the two
   *     sides agree
   */
  public record Line(
      String field,
      Contrast values,
      String flag,
      @Nullable Double confidence,
      @Nullable String missed) {}

  /** A finding. */
  public record Remark(String kind, String owner, String field, String note) {
    static Remark of(Finding finding) {
      return new Remark(
          finding.kind().toString(),
          finding.owner().toString(),
          requireNonNullElse(finding.field(), ""),
          requireNonNullElse(finding.evidence().note(), ""));
    }
  }

  static Row of(Group group, ComparedRecords sides, PageReport report, MissedPlaces places) {
    List<ComparedRecord> truth = group.truth.stream().map(sides.truth()::get).toList();
    List<ComparedRecord> prediction =
        group.prediction.stream().map(sides.prediction()::get).toList();
    List<Line> lines = new ArrayList<>();
    for (FieldPath path : paths(sides, truth.isEmpty() ? prediction.get(0) : truth.get(0))) {
      boolean differ = differ(sides, path, group, truth, prediction);
      Contrast values = Contrast.of(at(path, truth), at(path, prediction), differ);
      String missed =
          differ && !values.truth().isEmpty() ? places.of(path, truth, at(path, prediction)) : null;
      List<String> pointers =
          group.prediction.stream().map(i -> pointer(sides.pointer(i), path)).toList();
      String flag =
          under(report.located(), pointers)
              .filter(Located::flagged)
              .map(value -> value.status().toString())
              .findFirst()
              .orElse("");
      Double confidence = under(report.confidence(), pointers).min(Double::compare).orElse(null);
      if (!values.truth().isEmpty() || !values.prediction().isEmpty()) {
        lines.add(
            new Line(path.size() == 0 ? "" : path.toString(), values, flag, confidence, missed));
      }
    }
    if (lines.isEmpty()) {
      lines.add(new Line("", new Contrast(List.of(), List.of()), "", null, null));
    }
    return new Row(
        numbers(group.truth),
        numbers(group.prediction),
        group.pairs.isEmpty() ? null : group.pairs.get(0),
        lines,
        group.findings.stream().map(Remark::of).toList());
  }

  /** Where an omitted record is printed; null for any other. */
  public @Nullable String missed() {
    return prediction.isEmpty()
        ? lines.stream().map(Line::missed).filter(Objects::nonNull).collect(Collectors.joining(" "))
        : null;
  }

  /** Whether there is nothing to look into. */
  public boolean plain() {
    return remarks.isEmpty() && lines.stream().allMatch(line -> line.flag().isEmpty());
  }

  /** The compared fields, or all when none is, in the order in which the record has them. */
  private static List<FieldPath> paths(ComparedRecords sides, ComparedRecord record) {
    List<String> keys = record.source().propertyStream().map(Map.Entry::getKey).toList();
    if (sides.recordComparison().fields().isEmpty()) {
      return keys.isEmpty()
          ? List.of(FieldPath.ROOT)
          : keys.stream().map(FieldPath.ROOT::child).toList();
    }
    return sides.recordComparison().fields().stream()
        .map(ComparedField::path)
        .sorted(
            Comparator.comparing(
                path -> path.size() == 0 ? -1 : keys.indexOf(path.keys().get(0)),
                Integer::compareUnsigned))
        .toList();
  }

  /** What the comparator forgives is not marked, nor is a record that was left out of the score. */
  private static boolean differ(
      ComparedRecords sides,
      FieldPath path,
      Group group,
      List<ComparedRecord> truth,
      List<ComparedRecord> prediction) {
    if (truth.size() != 1 || prediction.size() != 1) {
      return !group.findings.isEmpty();
    }
    int field =
        sides.recordComparison().fields().stream().map(ComparedField::path).toList().indexOf(path);
    return sides.recordComparison().quality(field, truth.get(0), prediction.get(0)) < 1;
  }

  private static List<JsonNode> at(FieldPath path, List<ComparedRecord> records) {
    return records.stream().map(record -> path.in(record.source())).toList();
  }

  private static String pointer(String record, FieldPath path) {
    JsonPointer pointer = JsonPointer.compile(record);
    for (String key : path.keys()) {
      pointer = pointer.appendProperty(key);
    }
    return pointer.toString();
  }

  private static <T> Stream<T> under(Map<String, T> byPointer, List<String> pointers) {
    return byPointer.entrySet().stream()
        .filter(
            value -> pointers.stream().anyMatch(outer -> Pointers.within(value.getKey(), outer)))
        .map(Map.Entry::getValue);
  }

  private static String numbers(Set<Integer> records) {
    return records.stream().map(String::valueOf).collect(Collectors.joining(" "));
  }
}
