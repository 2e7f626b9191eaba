package org.remblai.aligner.outcome;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.remblai.service.event.PageExtracted;
import org.remblai.service.kafka.Inbox;
import org.remblai.service.kafka.Publisher;

@ApplicationScoped
class ExtractionListener {
  private final Inbox inbox;
  private final Publisher publisher;
  private final OutcomeMaker outcomes = new OutcomeMaker();

  ExtractionListener(Inbox inbox, Publisher publisher) {
    this.inbox = inbox;
    this.publisher = publisher;
  }

  @Incoming("aligner-extractions")
  @Blocking
  void receive(ConsumerRecords<String, byte[]> records) {
    inbox.batch(
        records,
        PageExtracted.class,
        pages -> publisher.publish(pages.parallelStream().map(outcomes::outcome).toList()));
  }
}
