package org.remblai.service.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.json.Packed;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.outcome.PageResult;

/**
 * How the work on a page ended.
 *
 * @param result null when it has not ended, but was put off
 * @param postponed why it was put off: ingest asks again later
 * @param keep fresh ballots, for ingest
 * @param details what a view of the page shows: text, truth, prediction, grounding, pairs, findings
 * @param rated whether the details hold confidences, so that the page can be reviewed
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Outcome(
    Ticket ticket,
    @Nullable PageResult result,
    @Nullable String postponed,
    List<Ballot> keep,
    @Nullable Packed details,
    boolean rated)
    implements PageEvent {

  public static Outcome postponed(Ticket ticket, String cause) {
    return new Outcome(ticket, null, cause, List.of(), null, false);
  }

  /** An outcome whose details give way to a note when they pass the size limit. */
  public static Outcome ended(
      Ticket ticket, PageResult result, List<Ballot> keep, JsonNode details) {
    byte[] json = Json.bytes(details);
    if (json.length <= PART_LIMIT) {
      return new Outcome(
          ticket,
          result,
          null,
          keep,
          Packed.of(json),
          !details.path("confidence").isEmpty() && details.hasNonNull("prediction"));
    }
    String note = "the details weigh " + json.length + " bytes, and the limit is " + PART_LIMIT;
    return new Outcome(
        ticket, result, null, keep, Packed.of(Json.bytes(Map.of("dropped", note))), false);
  }

  @Override
  public String topic() {
    return Topics.OUTCOMES;
  }
}
