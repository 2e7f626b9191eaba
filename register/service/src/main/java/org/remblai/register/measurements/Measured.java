package org.remblai.register.measurements;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import org.remblai.service.event.Event;
import org.remblai.service.event.Topics;

/**
 * A new entry of the ledger, for whoever monitors. It is either a measurement or a remark, as
 * {@code /api/v1/ledger/ID} serves it.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Measured(@JsonIgnore String key, @Nullable JsonNode measurement, @Nullable JsonNode remark)
    implements Event {
  static Measured of(String collection, JsonNode entry) {
    return entry.has("about")
        ? new Measured(collection, null, entry)
        : new Measured(collection, entry, null);
  }

  @Override
  public String topic() {
    return Topics.MEASUREMENTS;
  }
}
