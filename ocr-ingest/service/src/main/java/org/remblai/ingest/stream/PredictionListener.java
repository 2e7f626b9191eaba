package org.remblai.ingest.stream;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.remblai.common.failure.BadInputException;
import org.remblai.service.event.Event;
import org.remblai.service.kafka.Inbox;

/**
 * Takes lines from {@code remblai.predictions}. One that is refused ends on the dead-letter topic.
 */
@ApplicationScoped
class PredictionListener {
  private final Inbox inbox;
  private final Streams streams;

  PredictionListener(Inbox inbox, Streams streams) {
    this.inbox = inbox;
    this.streams = streams;
  }

  @Incoming("ingest-predictions")
  @Blocking
  void receive(ConsumerRecords<String, byte[]> records) {
    inbox.together(records, this::take);
  }

  private void take(List<ConsumerRecord<String, byte[]>> records) {
    Map<PredictionSubmitted, LineBatches> byStream = new LinkedHashMap<>();
    for (ConsumerRecord<String, byte[]> record : records) {
      byStream
          .computeIfAbsent(Event.decode(record.value(), PredictionSubmitted.class), this::batches)
          .add(PredictionSubmitted.line(record.value()));
    }
    byStream.values().forEach(LineBatches::flush);
  }

  private LineBatches batches(PredictionSubmitted stream) {
    String collection = stream.collection();
    String system = stream.system();
    if (collection == null || system == null) {
      throw new BadInputException("the event lacks \"collection\" or \"system\"; give both");
    }
    return new LineBatches(batch -> streams.append(collection, system, batch));
  }
}
