package org.remblai.ingest.dispatch;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.PageEvent;
import org.remblai.service.kafka.DeadLetter;
import org.remblai.service.kafka.Inbox;

@ApplicationScoped
class OutcomeListener {
  private final Inbox inbox;
  private final OutcomeRecorder progress;
  private final Dispatcher dispatcher;
  private final DeadLetters letters;

  OutcomeListener(
      Inbox inbox, OutcomeRecorder progress, Dispatcher dispatcher, DeadLetters letters) {
    this.letters = letters;
    this.inbox = inbox;
    this.progress = progress;
    this.dispatcher = dispatcher;
  }

  @Incoming("ingest-outcomes")
  @Blocking
  void outcomes(ConsumerRecords<String, byte[]> records) {
    inbox.batch(
        records, Outcome.class, outcomes -> PageEvent.byRun(outcomes).forEach(progress::record));
    dispatcher.wake();
  }

  @Incoming("ingest-dead-letters")
  @Blocking
  void deadLetters(ConsumerRecords<String, byte[]> records) {
    inbox.each(
        records,
        record -> {
          DeadLetter letter = DeadLetter.read(record);
          if (letter.ticket() != null) {
            progress.fail(letter.ticket(), letter.cause());
          } else {
            letters.keep(record, letter);
          }
        });
    dispatcher.wake();
  }
}
