package org.remblai.ingest.draft;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** The present truth of one page. Both parts are null when it has none. */
public record PageTruth(@Nullable String digest, @Nullable JsonNode data) {
  static final PageTruth NONE = new PageTruth(null, null);
}
