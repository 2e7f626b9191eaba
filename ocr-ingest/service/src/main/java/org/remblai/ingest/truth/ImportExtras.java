package org.remblai.ingest.truth;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.Document;
import org.remblai.common.outcome.Effort;

/** What a line of an import says beside its data. Its JSON is part of the import's digest. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ImportExtras(
    @Nullable JsonNode confidence,
    boolean learnt,
    @Nullable JsonNode meta,
    @Nullable JsonNode grounding,
    @Nullable Effort usage) {
  public static final ImportExtras NOTHING = new ImportExtras(null, false, null, null, null);

  static @Nullable ImportExtras of(Document line) {
    ImportExtras beside =
        new ImportExtras(
            line.confidence(), line.learnt(), line.meta(), line.grounding(), line.usage());
    return beside.equals(NOTHING) ? null : beside;
  }

  public Document with(String page, JsonNode data) {
    return new Document(page, data, confidence, learnt, meta, grounding, usage, null);
  }
}
