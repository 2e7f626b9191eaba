package org.remblai.ingest.truth;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.Document;

/** What a line of an import says beside its data. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ImportExtras(@Nullable JsonNode confidence, boolean learnt) {
  public static final ImportExtras NOTHING = new ImportExtras(null, false);

  static @Nullable ImportExtras of(Document line) {
    ImportExtras beside = new ImportExtras(line.confidence(), line.learnt());
    return beside.equals(NOTHING) ? null : beside;
  }
}
