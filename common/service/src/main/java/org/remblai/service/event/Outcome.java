package org.remblai.service.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.register.tally.PageResult;

/**
 * How the work on a page ended.
 *
 * @param result null when it has not ended, but was put off
 * @param postponed why it was put off: ingest asks again later
 * @param keep fresh ballots, for ingest
 * @param details what a view of the page shows: text, truth, prediction, grounding, pairs, findings
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Outcome(
    Ticket ticket,
    @Nullable PageResult result,
    @Nullable String postponed,
    List<Ballot> keep,
    @Nullable JsonNode details)
    implements PageEvent {

  public static Outcome postponed(Ticket ticket, String cause) {
    return new Outcome(ticket, null, cause, List.of(), null);
  }

  /** An outcome whose details give way to a note when they pass the size limit. */
  public static Outcome ended(
      Ticket ticket, PageResult result, List<Ballot> keep, JsonNode details) {
    int size = Json.bytes(details).length;
    JsonNode shown =
        size <= PART_LIMIT
            ? details
            : Json.object()
                .put(
                    "dropped",
                    "the details weigh " + size + " bytes, and the limit is " + PART_LIMIT);
    return new Outcome(ticket, result, null, keep, shown);
  }

  @Override
  public String topic() {
    return Topics.OUTCOMES;
  }
}
