package org.remblai.common.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;

/** What the lines of truth and predictions say of a page, such as its supplier or its year. */
public record PageMeta(String page, JsonNode meta) {
  /** That of the truth, and what the prediction adds. */
  public static JsonNode merged(@Nullable JsonNode ofTruth, @Nullable JsonNode ofPrediction) {
    ObjectNode meta = Json.object();
    Stream.of(ofPrediction, ofTruth)
        .filter(Objects::nonNull)
        .forEach(each -> each.forEachEntry(meta::set));
    return meta;
  }
}
