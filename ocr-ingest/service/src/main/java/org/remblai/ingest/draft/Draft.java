package org.remblai.ingest.draft;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.ingest.protocol.Names;

/**
 * A page's records while they are corrected.
 *
 * @param version how often it has been saved; a save gives the version that it started from
 * @param truth the digest of the page's truth that its writer has seen; null if there was none
 * @param data null before anyone has begun; it need not follow the schema yet
 * @param grounding the places of values that were copied from the text, by JSON Pointer
 * @param correctedFrom the system whose output it began as
 */
public record Draft(
    int version,
    @Nullable String truth,
    @Nullable JsonNode data,
    @Nullable JsonNode grounding,
    @Nullable String correctedFrom) {
  public Draft {
    // Jackson reads a JSON null as a node.
    data = data == null || data.isNull() ? null : data;
    if (correctedFrom != null) {
      Names.system(correctedFrom);
    }
  }

  /** Its next version. */
  Draft saved() {
    return new Draft(version + 1, truth, data, grounding, correctedFrom);
  }
}
