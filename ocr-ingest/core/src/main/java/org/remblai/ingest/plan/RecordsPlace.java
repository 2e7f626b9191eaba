package org.remblai.ingest.plan;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.remblai.common.document.Document;
import org.remblai.common.document.FieldPath;

/**
 * Where a run's instrument looks for a document's records. Truth that keeps them elsewhere would
 * pass for an empty page, and every prediction for spurious.
 */
public record RecordsPlace(String run, FieldPath path) {

  /** Why the run cannot score against this truth; empty if it can. */
  public Optional<String> objection(Document truth) {
    JsonNode found = path.in(truth.data());
    boolean elsewhere =
        path.size() > 0
            && (found.isMissingNode() || (truth.data().isArray() && found.isEmpty()))
            && holdsRecords(truth.data());
    return elsewhere
        ? Optional.of(
            "the truth of page %s has no \"%s\", which is where run %s looks for its records"
                .formatted(truth.id(), path, run))
        : Optional.empty();
  }

  private static boolean holdsRecords(JsonNode value) {
    return value
        .valueStream()
        .anyMatch(item -> (value.isArray() && item.isObject()) || holdsRecords(item));
  }
}
