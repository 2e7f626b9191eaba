package org.remblai.ingest.draft;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.grounding.Grounder;
import org.remblai.common.page.Page;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.schema.Validator;
import org.remblai.common.task.Task;

/**
 * A page that is being corrected, with what its records are checked against.
 *
 * @param next its neighbour, on which its last record may end
 */
record EditedPage(String collection, Task task, Page page, @Nullable Page next) {
  List<Validator.Violation> violations(JsonNode data) {
    return ResultSchema.of(task).validator().violations(data);
  }

  /** Where the values are printed. Those that {@code known} places stay there. */
  JsonNode places(JsonNode data, @Nullable JsonNode known) {
    return Grounder.of(task).ground(page, next, data, known).values();
  }
}
