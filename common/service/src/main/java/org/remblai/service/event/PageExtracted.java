package org.remblai.service.event;

import java.util.List;
import org.remblai.common.outcome.Ballot;

/**
 * Hands a page's ballots to the aligner.
 *
 * @param fresh whether a model has just made them, so that ingest has yet to keep them
 */
public record PageExtracted(Ticket ticket, WorkInputs material, List<Ballot> ballots, boolean fresh)
    implements PageEvent {
  @Override
  public String topic() {
    return Topics.EXTRACTIONS;
  }
}
