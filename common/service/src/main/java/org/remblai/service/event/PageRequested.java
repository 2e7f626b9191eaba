package org.remblai.service.event;

import org.jspecify.annotations.Nullable;

/**
 * Asks the extractor to apply a model to a page.
 *
 * @param model null when the task's panel names the models
 */
public record PageRequested(Ticket ticket, WorkInputs material, @Nullable String model)
    implements PageEvent {
  @Override
  public String topic() {
    return Topics.REQUESTS;
  }
}
