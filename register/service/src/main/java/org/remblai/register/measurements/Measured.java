package org.remblai.register.measurements;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import org.remblai.service.event.Event;
import org.remblai.service.event.Topics;

/**
 * A new entry of the ledger, for whoever monitors.
 *
 * @param measurement as {@code /api/v1/measurements/ID} serves it
 */
record Measured(@JsonIgnore String key, JsonNode measurement) implements Event {
  @Override
  public String topic() {
    return Topics.MEASUREMENTS;
  }
}
