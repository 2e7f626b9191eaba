package org.remblai.aligner.instrument;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.record.Matching;
import org.remblai.common.document.FieldPath;
import org.remblai.common.task.Settings;

/**
 * The {@code compare} section of a task, as far as it is given.
 *
 * @param fields none when all fields are to be inferred
 */
record CompareSettings(
    @Nullable FieldPath records,
    Matching matching,
    double threshold,
    Empty empty,
    Map<FieldPath, FieldRule> fields) {

  /** What a field that is empty on both sides does. */
  enum Empty {
    AGREE,
    SKIP
  }

  static CompareSettings read(Settings compare) {
    compare.allow("records", "matching", "threshold", "empty", "fields");
    Map<FieldPath, FieldRule> fields = new LinkedHashMap<>();
    compare
        .get("fields")
        .members()
        .forEach((name, rule) -> fields.put(FieldPath.parse(name), FieldRule.read(rule)));
    if (!fields.isEmpty() && fields.values().stream().allMatch(rule -> rule.weight() == 0)) {
      throw compare.get("fields").complaint("all have a weight of 0; give one a weight");
    }
    if (fields.size() > 1
        && fields.values().stream().anyMatch(rule -> rule.with() == ComparatorName.INCLUSION)) {
      throw compare
          .get("fields")
          .complaint(
              "has with: inclusion, which compares one text and nothing else; remove the other fields");
    }
    Settings records = compare.get("records");
    return new CompareSettings(
        records.present() ? FieldPath.parse(records.text()) : null,
        compare.get("matching").choice(Matching.ASSIGNMENT),
        compare.get("threshold").number(0, 1, 0.5),
        compare.get("empty").choice(fields.isEmpty() ? Empty.SKIP : Empty.AGREE),
        fields);
  }
}
