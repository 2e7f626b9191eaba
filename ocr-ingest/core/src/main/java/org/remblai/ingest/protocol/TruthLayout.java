package org.remblai.ingest.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.common.task.Task;

/**
 * What tells the shape of a collection's truth, for a client that makes documents of a table.
 *
 * @param task that of the newest run that is open or paused, as {@link Task#toJson} writes it
 * @param example a document of the present truth, or else of that run's import
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TruthLayout(@Nullable JsonNode task, @Nullable JsonNode example) {

  public Task taskOrUnnamed() {
    return task == null ? Task.unnamed() : Task.fromJson(task);
  }
}
