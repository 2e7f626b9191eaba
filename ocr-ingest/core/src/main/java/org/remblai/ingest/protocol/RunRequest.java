package org.remblai.ingest.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.register.scope.Purpose;

/**
 * Asks for a task and a system to be applied to a collection. The same request names the same run.
 *
 * @param task as {@link Task#toJson} writes it
 * @param model a name that the extractor knows
 * @param imported the digest of an import, in place of a model
 * @param limit the most pages to take
 */
public record RunRequest(
    String collection,
    JsonNode task,
    @Nullable String model,
    @JsonProperty("import") @Nullable String imported,
    String system,
    Purpose purpose,
    @Nullable Integer limit) {

  public RunRequest {
    if (collection == null || task == null || task.isNull() || system == null) {
      throw new BadInputException("a run lacks its collection, task or system; give all three");
    }
    if ((model == null) == (imported == null)) {
      throw new BadInputException("a run takes a model or an import; give exactly one");
    }
    if (limit != null && limit < 1) {
      throw new BadInputException("a limit of " + limit + " leaves no page; give 1 or more");
    }
    Names.collection(collection);
    Names.system(system);
    purpose = purpose == null ? Purpose.PRODUCTION : purpose;
  }
}
