package org.remblai.service.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Packed;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.outcome.PageResult;

/**
 * How the work on a page ended.
 *
 * @param result null when it has not ended, but was put off
 * @param postponed why it was put off: ingest asks again later. Null, with no result, while it is
 *     under way
 * @param keep fresh ballots, for ingest
 * @param details the rest of the page's report, which only the register reads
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

  /** Hands ballots to ingest, which sends them on again with the headings of earlier pages. */
  public static Outcome awaitingHeadings(Ticket ticket, List<Ballot> ballots) {
    return new Outcome(ticket, null, null, ballots, null, false);
  }

  /** Says that a service has taken the page, and that it takes long. */
  public static Outcome underWay(Ticket ticket) {
    return new Outcome(ticket, null, null, List.of(), null, false);
  }

  @Override
  public String topic() {
    return Topics.OUTCOMES;
  }
}
