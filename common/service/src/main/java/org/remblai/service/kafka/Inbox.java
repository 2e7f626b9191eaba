package org.remblai.service.kafka;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jboss.logging.Logger;
import org.remblai.common.failure.BadInputException;
import org.remblai.service.event.Event;
import org.remblai.service.event.Topics;
import org.remblai.service.retry.Faults;
import org.remblai.service.retry.Retry;

/**
 * Hands a batch of records to an idempotent handler. When it returns, each record is either handled
 * or on the dead-letter topic, and the batch may be acknowledged.
 */
@Singleton
public class Inbox {
  private static final Logger LOG = Logger.getLogger(Inbox.class);

  private final Retry retry;
  private final Consumer<ProducerRecord<String, byte[]>> deadLetters;

  @Inject
  Inbox(Retry retry, Publisher publisher) {
    this(retry, letter -> publisher.send(List.of(letter)));
  }

  Inbox(Retry retry, Consumer<ProducerRecord<String, byte[]>> deadLetters) {
    this.retry = retry;
    this.deadLetters = deadLetters;
  }

  /** Handles the events together, and one by one only to find the one at fault. */
  public <E extends Event> void batch(
      Iterable<ConsumerRecord<String, byte[]>> records, Class<E> type, Consumer<List<E>> handler) {
    handle(
        StreamSupport.stream(records.spliterator(), false).toList(),
        batch ->
            handler.accept(
                batch.stream().map(record -> Event.decode(record.value(), type)).toList()));
  }

  /** Handles records together, as they are, and one by one only to find the one at fault. */
  public void together(
      Iterable<ConsumerRecord<String, byte[]>> records,
      Consumer<List<ConsumerRecord<String, byte[]>>> handler) {
    handle(StreamSupport.stream(records.spliterator(), false).toList(), handler);
  }

  /** Handles the records one by one, as they are. */
  public void each(
      Iterable<ConsumerRecord<String, byte[]>> records,
      Consumer<ConsumerRecord<String, byte[]>> handler) {
    records.forEach(record -> handle(List.of(record), alone -> handler.accept(record)));
  }

  private void handle(
      List<ConsumerRecord<String, byte[]>> batch,
      Consumer<List<ConsumerRecord<String, byte[]>>> handler) {
    if (batch.isEmpty()) {
      return;
    }
    try {
      LogLabel.during(
          batch, () -> retry.run("Reading " + batch.get(0).topic(), () -> handler.accept(batch)));
    } catch (CancellationException stopping) {
      throw stopping;
    } catch (RuntimeException | StackOverflowError fault) {
      if (batch.size() == 1) {
        LogLabel.during(batch, () -> bury(batch.get(0), fault));
      } else {
        batch.forEach(record -> handle(List.of(record), handler));
      }
    }
  }

  private void bury(ConsumerRecord<String, byte[]> record, Throwable fault) {
    String cause = Faults.describe(fault);
    LOG.errorf(
        fault instanceof BadInputException ? null : fault,
        "Record %s of %s is set aside: %s",
        record.key(),
        record.topic(),
        cause);
    if (!record.topic().equals(Topics.DEAD_LETTERS)) {
      retry.run("A dead letter", () -> deadLetters.accept(DeadLetter.of(record, cause)));
    }
  }
}
