package org.remblai.register.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.assessment.grounding.Grounder;
import org.remblai.assessment.grounding.Located;
import org.remblai.assessment.report.PageReport;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.json.Pointers;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;

/** Where the page prints the true values that the prediction lacks. */
final class MissedPlaces {
  private final PageReport report;
  private final IdentityHashMap<JsonNode, String> pointers = new IdentityHashMap<>();
  private @Nullable Map<String, Located> located;

  MissedPlaces(PageReport report) {
    this.report = report;
    if (report.truth() != null && report.text() != null) {
      Pointers.forEach(report.truth(), (pointer, value) -> pointers.putIfAbsent(value, pointer));
    }
  }

  /** For one field of some true records: offsets in code points, as in "12-20 31-33". */
  String of(FieldPath field, List<ComparedRecord> truth, List<JsonNode> predicted) {
    Set<JsonNode> given =
        predicted.stream()
            .flatMap(value -> Pointers.walk(value).values().stream())
            .collect(Collectors.toSet());
    return truth.stream()
        .filter(record -> pointers.containsKey(record.source()))
        .flatMap(
            record -> {
              String start =
                  field.keys().stream()
                      .reduce(
                          Objects.requireNonNull(pointers.get(record.source())), Pointers::child);
              return Pointers.walk(field.in(record.source())).entrySet().stream()
                  .filter(value -> !given.contains(value.getValue()))
                  .map(value -> located().get(start + value.getKey()));
            })
        .filter(value -> value != null && !value.flagged())
        .flatMap(value -> value.places().stream())
        .map(place -> place.start() + "-" + place.end())
        .collect(Collectors.joining(" "));
  }

  /** A report grounds the prediction alone, so the truth is grounded here, when first needed. */
  private Map<String, Located> located() {
    if (located == null) {
      ObjectNode task = Json.object().put("name", "truth");
      task.putObject("compare").put("records", report.records().toString());
      Page page = Page.ofText("page", Objects.requireNonNull(report.text()));
      located =
          Located.fromJson(
              Grounder.of(Task.fromJson(task))
                  .ground(page, null, Objects.requireNonNull(report.truth()), null)
                  .values());
    }
    return located;
  }
}
