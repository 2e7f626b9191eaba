package org.remblai.service.event;

/** Asks the extractor to apply a model to a page. */
public record PageRequested(Ticket ticket, Material material, String model) implements PageEvent {
  @Override
  public String topic() {
    return Topics.REQUESTS;
  }
}
