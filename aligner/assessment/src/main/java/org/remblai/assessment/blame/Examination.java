package org.remblai.assessment.blame;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.assessment.grounding.Grounding;
import org.remblai.common.json.Json;
import org.remblai.common.measure.PageMetrics;

/**
 * What came of examining one page.
 *
 * @param metrics those that need truth, with the blame, and those from grounding; null when there
 *     is neither truth nor a grounded prediction
 * @param details null without truth
 * @param grounding the prediction's; null without a prediction or a page
 */
public record Examination(
    @Nullable PageMetrics metrics, @Nullable PageDetails details, @Nullable Grounding grounding) {
  /** The details and the grounding, under the keys that a page's outcome gives them. */
  public ObjectNode toJson() {
    ObjectNode json = details == null ? Json.object() : (ObjectNode) Json.tree(details);
    if (grounding != null) {
      json.set("grounding", grounding.values());
      json.set("omissions", Json.tree(grounding.omissions()));
    }
    return json;
  }
}
