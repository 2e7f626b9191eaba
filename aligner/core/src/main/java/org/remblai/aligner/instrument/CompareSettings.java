package org.remblai.aligner.instrument;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.record.Matching;
import org.remblai.common.document.FieldPath;
import org.remblai.common.measure.Metric;
import org.remblai.common.task.Settings;

/**
 * The {@code compare} section of a task, as far as it is given.
 *
 * @param fields none when all fields are to be inferred
 * @param fallback the rule under {@code default}, for every field that {@code fields} does not name
 * @param anlsStar whether that metric is asked for
 */
record CompareSettings(
    @Nullable FieldPath records,
    Matching matching,
    double threshold,
    Empty empty,
    Map<FieldPath, FieldRule> fields,
    @Nullable FieldRule fallback,
    boolean anlsStar) {

  /** What a field that is empty on both sides does. */
  enum Empty {
    AGREE,
    SKIP
  }

  static CompareSettings read(Settings compare) {
    compare.allow("records", "matching", "threshold", "empty", "default", "fields", "metrics");
    FieldRule fallback =
        compare.get("default").present() ? FieldRule.read(compare.get("default")) : null;
    if (fallback != null && (fallback.list() || fallback.with() == ComparatorName.INCLUSION)) {
      throw compare.get("default").complaint("must suit any field; give that rule under fields");
    }
    Map<FieldPath, FieldRule> fields = new LinkedHashMap<>();
    compare
        .get("fields")
        .members()
        .forEach((name, rule) -> fields.put(FieldPath.parse(name), FieldRule.read(rule)));
    if ((fallback == null ? !fields.isEmpty() : fallback.weight() == 0)
        && fields.values().stream().allMatch(rule -> rule.weight() == 0)) {
      throw compare.get("fields").complaint("all have a weight of 0; give one a weight");
    }
    if ((fields.size() > 1 || fallback != null)
        && fields.values().stream().anyMatch(rule -> rule.with() == ComparatorName.INCLUSION)) {
      throw compare
          .get("fields")
          .complaint(
              "has with: inclusion, which compares one text and nothing else; remove the other fields");
    }
    for (Settings metric : compare.get("metrics").items()) {
      if (!metric.text().equals(Metric.ANLS_STAR.key())) {
        throw metric.complaint("can only be anls_star, as all other metrics are always given");
      }
    }
    boolean allNamed =
        !fields.isEmpty()
            && fallback == null
            && fields.keySet().stream().noneMatch(FieldPattern::hasWildcard);
    Settings records = compare.get("records");
    return new CompareSettings(
        records.present() ? FieldPath.parse(records.text()) : null,
        compare.get("matching").choice(Matching.ASSIGNMENT),
        compare.get("threshold").number(0, 1, 0.5),
        compare.get("empty").choice(allNamed ? Empty.AGREE : Empty.SKIP),
        fields,
        fallback,
        !compare.get("metrics").items().isEmpty());
  }
}
