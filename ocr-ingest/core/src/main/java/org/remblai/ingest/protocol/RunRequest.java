package org.remblai.ingest.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.scope.Purpose;
import org.remblai.common.task.Task;

/**
 * Asks for a task and a system to be applied to a collection. The same request names the same run.
 *
 * @param task as {@link Task#toJson} writes it
 * @param model a name that the extractor knows
 * @param imported the digest of an import, in place of a model
 * @param calibration of the task's panel, which votes when there is neither model nor import
 * @param limit the most pages to take
 * @param stream whether the run takes the predictions that are sent for its system as they come
 */
public record RunRequest(
    String collection,
    JsonNode task,
    @Nullable String model,
    @JsonProperty("import") @Nullable String imported,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable JsonNode calibration,
    String system,
    Purpose purpose,
    @Nullable Integer limit,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean stream) {

  public RunRequest {
    if (collection == null || task == null || task.isNull() || system == null) {
      throw new BadInputException("a run lacks its collection, task or system; give all three");
    }
    boolean panel = task.path("panel").has("voters");
    if (Stream.of(model != null, imported != null, panel, stream).filter(given -> given).count()
        != 1) {
      throw new BadInputException(
          "a run takes a model, an import, a stream, or a task with a panel of voters; give exactly one");
    }
    calibration = calibration == null || calibration.isNull() ? null : calibration;
    if (calibration != null && !panel) {
      throw new BadInputException(
          "a calibration weighs the voters of a panel; list them in the task's panel.voters");
    }
    if (limit != null && limit < 1) {
      throw new BadInputException("a limit of " + limit + " leaves no page; give 1 or more");
    }
    Names.collection(collection);
    Names.system(system);
    purpose = purpose == null ? Purpose.PRODUCTION : purpose;
  }

  public RunRequest(
      String collection,
      JsonNode task,
      @Nullable String model,
      @Nullable String imported,
      @Nullable JsonNode calibration,
      String system,
      Purpose purpose,
      @Nullable Integer limit) {
    this(collection, task, model, imported, calibration, system, purpose, limit, false);
  }

  public boolean hasPanel() {
    return model == null && imported == null && !stream;
  }
}
