package org.remblai.register.tally;

import com.fasterxml.jackson.databind.JsonNode;
import org.remblai.common.outcome.PageResult;

/**
 * A page's result with all that a view of it shows.
 *
 * @param details text, truth, prediction, grounding, pairs, findings and the rest; only {@code
 *     dropped} when they were too large
 */
public record PageOutcome(
    String collection,
    String run,
    String page,
    long revision,
    PageResult result,
    JsonNode details) {
  public PageOutcome with(JsonNode otherDetails) {
    return new PageOutcome(collection, run, page, revision, result, otherDetails);
  }
}
