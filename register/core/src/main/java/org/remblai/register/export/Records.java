package org.remblai.register.export;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.report.PageReport;
import org.remblai.common.document.FieldPath;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Standing;
import org.remblai.register.review.ReviewedPage;
import org.remblai.register.tally.PageOutcome;

/** Cuts the predictions behind a measurement into records. */
public final class Records {
  private final Standing measurement;

  private Records(Standing measurement) {
    this.measurement = measurement;
  }

  /**
   * The export of a measurement's records.
   *
   * @param pages hands over each of its pages, with what the review made of it
   */
  public static Export<ExportedRecord> of(
      Standing measurement, Consumer<BiConsumer<PageOutcome, ReviewedPage>> pages) {
    if (measurement.entry().outside() != null) {
      throw new BadInputException(
          "measurement "
              + measurement.entry().id()
              + " was made outside, so its records are not here; name that of a run");
    }
    Records records = new Records(measurement);
    return new Export<>(
        action -> pages.accept((page, reviewed) -> records.cut(page, reviewed, action)),
        record -> List.of(record.row()),
        ExportedRecord.LEADING);
  }

  private void cut(PageOutcome page, ReviewedPage reviewed, Consumer<ExportedRecord> action) {
    PageReport report = page.report();
    if (PageReport.ERASED.equals(report.dropped())) {
      return;
    }
    if (report.dropped() != null) {
      throw new BadInputException(
          "page %s cannot be exported, as %s; write its records with `remblai extract`"
              .formatted(page.page(), report.dropped()));
    }
    JsonNode prediction = reviewed.data();
    FieldPath path = place(report);
    List<JsonPointer> pointers = new ArrayList<>();
    find(prediction, path.keys(), JsonPointer.empty(), pointers);
    LedgerEntry entry = measurement.entry();
    ExportedRecord.Origin origin =
        new ExportedRecord.Origin(
            entry.scope().task(),
            entry.scope().system(),
            page.run(),
            page.revision(),
            entry.id(),
            measurement.hash());
    JsonNode context = context(prediction, path);
    for (int i = 0; i < pointers.size(); i++) {
      JsonPointer at = pointers.get(i);
      action.accept(
          new ExportedRecord(
              page.collection(),
              page.page(),
              i,
              prediction.at(at),
              context,
              ExportedRecord.below(reviewed.confidence(), at),
              ExportedRecord.below(reviewed.grounding(), at),
              ExportedRecord.below(reviewed.verdicts(), at),
              origin));
    }
  }

  /** The reports that earlier releases stored with an instrument leave this to the instrument. */
  private FieldPath place(PageReport report) {
    JsonNode instrument = measurement.entry().scope().instrument();
    return instrument == null
        ? report.records()
        : FieldPath.parse(instrument.path("records").asText("."));
  }

  private static void find(
      JsonNode node, List<String> keys, JsonPointer at, List<JsonPointer> found) {
    if (node.isArray()) {
      for (int i = 0; i < node.size(); i++) {
        if (keys.isEmpty()) {
          found.add(at.appendIndex(i));
        } else {
          find(node.get(i), keys, at.appendIndex(i), found);
        }
      }
    } else if (!keys.isEmpty()) {
      find(
          node.path(keys.get(0)),
          keys.subList(1, keys.size()),
          at.appendProperty(keys.get(0)),
          found);
    } else if (!node.isMissingNode() && !node.isNull()) {
      found.add(at);
    }
  }

  /** Other lists of objects are left out, as they would be repeated in every row. */
  private static @Nullable JsonNode context(JsonNode prediction, FieldPath records) {
    ObjectNode context = Json.object();
    prediction.forEachEntry(
        (key, value) -> {
          if (records.size() > 0
              && !key.equals(records.keys().get(0))
              && !(value.isArray() && value.valueStream().allMatch(JsonNode::isObject))) {
            context.set(key, value);
          }
        });
    return context.isEmpty() ? null : context;
  }
}
