package org.remblai.extractor.voter;

import static java.util.Objects.requireNonNull;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.outcome.Ballot;
import org.remblai.service.event.Event;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.PageEvent;
import org.remblai.service.event.PageExtracted;
import org.remblai.service.event.PageRequested;
import org.remblai.service.event.Ticket;
import org.remblai.service.event.WorkInputs;
import org.remblai.service.kafka.Inbox;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.retry.Retry;

@ApplicationScoped
class RequestListener {
  private static final Logger LOG = Logger.getLogger(RequestListener.class);

  private final Inbox inbox;
  private final BallotCollector poll;
  private final Publisher publisher;
  private final Retry retry;

  RequestListener(Inbox inbox, BallotCollector poll, Publisher publisher, Retry retry) {
    this.inbox = inbox;
    this.poll = poll;
    this.publisher = publisher;
    this.retry = retry;
  }

  @Incoming("extractor-requests")
  @Blocking
  void receive(ConsumerRecords<String, byte[]> records) {
    inbox.each(
        records,
        record -> {
          PageEvent answer = answer(Event.decode(record.value(), PageRequested.class));
          // Only the sending is tried again, so that a broker's outage costs no model call.
          retry.run("Sending an extraction", () -> publisher.publish(List.of(answer)));
        });
  }

  /** A page whose model is down goes back to ingest, lest it hold up the runs of other models. */
  private PageEvent answer(PageRequested request) {
    WorkInputs material = request.material();
    Ticket ticket = request.ticket();
    try {
      List<Ballot> ballots =
          poll.take(
              material.task(), request.model(), requireNonNull(material.page()), material.next());
      return new PageExtracted(ticket, material, ballots, true);
    } catch (UnreachableException e) {
      LOG.warnf("Page %s of run %s waits: %s", ticket.page(), ticket.run(), e.getMessage());
      return Outcome.postponed(ticket, e.getMessage());
    }
  }
}
