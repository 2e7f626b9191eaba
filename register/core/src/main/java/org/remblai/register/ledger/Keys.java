package org.remblai.register.ledger;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.Sha256;
import org.remblai.common.json.Json;
import org.remblai.common.scope.Purpose;

/**
 * What an entry is found by, and what statuses are derived from. They follow from its stored JSON
 * alone, whichever build reads it, so that verification covers them too. Those of a measurement are
 * null for a remark.
 *
 * @param series one collection, task, instrument and system name
 * @param version the system's version within its task; null when it answered for no page, or is
 *     pooled
 * @param truth the version of its truth
 * @param parts the measurements that it pools
 * @param about the measurement that a remark speaks of
 */
public record Keys(
    String kind,
    @Nullable String collection,
    @Nullable String run,
    @Nullable String task,
    @Nullable String system,
    boolean diagnostic,
    @Nullable String scope,
    @Nullable String series,
    @Nullable String version,
    @Nullable Integer truth,
    List<Long> parts,
    List<String> metrics,
    @Nullable Long about) {
  /**
   * In hexadecimal digits. A key only tells things apart, and short ones keep the indexes small.
   */
  private static final int LENGTH = 24;

  public static Keys of(JsonNode entry) {
    String kind = entry.path("kind").asText();
    if (!entry.has("scope")) {
      return new Keys(
          kind,
          null,
          null,
          null,
          null,
          false,
          null,
          null,
          null,
          null,
          List.of(),
          List.of(),
          entry.path("about").asLong());
    }
    JsonNode scope = entry.path("scope");
    JsonNode corpus = scope.path("corpus");
    JsonNode task = scope.path("task");
    JsonNode system = scope.path("system");
    JsonNode truth = scope.at("/truth/version");
    List<Long> parts =
        corpus.path("pooled").valueStream().map(part -> part.path("entry").asLong()).toList();
    boolean answered =
        corpus.at("/pages/scored").asLong() + corpus.at("/pages/without_truth").asLong() > 0;
    return new Keys(
        kind,
        corpus.path("collection").textValue(),
        entry.path("run").textValue(),
        task.textValue(),
        system.path("name").textValue(),
        scope.path("purpose").asText().equals(Purpose.DIAGNOSTIC.toString()),
        key(scope),
        key(corpus.path("collection"), task, scope.path("instrument"), system.path("name")),
        answered && parts.isEmpty() ? key(task, system) : null,
        truth.isNumber() ? truth.asInt() : null,
        parts,
        entry.path("metrics").propertyStream().map(Map.Entry::getKey).toList(),
        null);
  }

  private static String key(JsonNode... parts) {
    return Sha256.ofJson(Json.MAPPER.createArrayNode().addAll(List.of(parts))).substring(0, LENGTH);
  }
}
