package org.remblai.service.kafka;

import io.smallrye.mutiny.Uni;
import io.smallrye.reactive.messaging.MutinyEmitter;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;
import org.remblai.service.event.Event;
import org.remblai.service.event.PageEvent;
import org.remblai.service.retry.Faults;

/** Sends events, and returns only once the broker holds them all. */
@Singleton
public class Publisher {
  /** The header that names a record's page, even when its body is past reading. */
  static final String TICKET = "remblai-ticket";

  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final MutinyEmitter<ProducerRecord<String, byte[]>> emitter;

  // Callers wait for each batch, and that bounds the buffer.
  Publisher(
      @Channel("events") @OnOverflow(OnOverflow.Strategy.UNBOUNDED_BUFFER)
          MutinyEmitter<ProducerRecord<String, byte[]>> emitter) {
    this.emitter = emitter;
  }

  public void publish(List<? extends Event> events) {
    send(events.stream().map(Publisher::encode).toList());
  }

  /** Sends records as they are. */
  public void send(List<ProducerRecord<String, byte[]>> records) {
    if (records.isEmpty()) {
      return;
    }
    try {
      Uni.join()
          .all(records.stream().map(emitter::send).toList())
          .andFailFast()
          .await()
          .atMost(PATIENCE);
    } catch (RuntimeException e) {
      throw new UnreachableException(
          "Kafka did not take a record for "
              + records.get(0).topic()
              + " ("
              + Faults.describe(e)
              + "); check the broker",
          e);
    }
  }

  private static ProducerRecord<String, byte[]> encode(Event event) {
    ProducerRecord<String, byte[]> record =
        new ProducerRecord<>(event.topic(), event.key(), Json.bytes(event));
    if (event instanceof PageEvent page) {
      record.headers().add(TICKET, Json.bytes(page.ticket()));
    }
    return record;
  }
}
