package org.remblai.register.measurements;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.List;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.retry.BackgroundLoop;

/** Sends each entry to {@code remblai.measurements}, in order and at least once. */
@Singleton
class Feed {
  private final Journal journal;
  private final Publisher publisher;
  private final BackgroundLoop loop =
      new BackgroundLoop(
          "Publishing measurements", () -> QuarkusTransaction.requiringNew().call(this::send));

  Feed(Journal journal, Publisher publisher) {
    this.journal = journal;
    this.publisher = publisher;
  }

  void start(@Observes StartupEvent event) {
    loop.start();
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  private boolean send() {
    if (journal.unpublished() == 0) {
      return false;
    }
    LedgerFeed feed = LedgerFeed.findById(1, LockModeType.PESSIMISTIC_WRITE);
    List<ObjectNode> entries = journal.after(feed.entry);
    if (entries.isEmpty()) {
      return false;
    }
    publisher.publish(
        entries.stream().map(entry -> Measured.of(journal.collection(entry), entry)).toList());
    feed.entry = entries.get(entries.size() - 1).path("id").asLong();
    return true;
  }
}
