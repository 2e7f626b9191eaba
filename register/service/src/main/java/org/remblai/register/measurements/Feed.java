package org.remblai.register.measurements;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.List;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.retry.Chore;

/** Sends each entry to {@code remblai.measurements}, in order and at least once. */
@Singleton
class Feed {
  private final Ledger ledger;
  private final Publisher publisher;
  private final Chore chore =
      new Chore(
          "Publishing measurements", () -> QuarkusTransaction.requiringNew().call(this::send));

  Feed(Ledger ledger, Publisher publisher) {
    this.ledger = ledger;
    this.publisher = publisher;
  }

  void start(@Observes StartupEvent event) {
    chore.start();
  }

  void stop(@Observes ShutdownEvent event) {
    chore.close();
  }

  private boolean send() {
    if (LedgerFeed.count("entry < (select entry from LedgerHead)") == 0) {
      return false;
    }
    LedgerFeed feed = LedgerFeed.findById(1, LockModeType.PESSIMISTIC_WRITE);
    List<StoredEntry> entries = ledger.after(feed.entry, null, null);
    publisher.publish(
        entries.stream().map(entry -> new Measured(entry.collection, entry.served())).toList());
    feed.entry += entries.size();
    return true;
  }
}
