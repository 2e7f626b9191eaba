package org.remblai.ingest.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.Document;
import org.remblai.common.document.IndependentLines;
import org.remblai.service.event.Event;
import org.remblai.service.event.Topics;

/** One line of predictions from another program, with the stream that it is for. */
record PredictionSubmitted(@Nullable String collection, @Nullable String system) implements Event {
  /** Reads the rest of the event, as a line of a file is read. */
  static Document line(byte[] event) {
    return IndependentLines.parse(new String(event, UTF_8), Path.of("the event"), 1);
  }

  @Override
  public String topic() {
    return Topics.PREDICTIONS;
  }

  @Override
  public String key() {
    return collection + "/" + system;
  }
}
