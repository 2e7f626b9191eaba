package org.remblai.register.account;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.PageEvent;
import org.remblai.service.event.RunAnnounced;
import org.remblai.service.kafka.Inbox;

@ApplicationScoped
class AccountListener {
  private final Inbox inbox;
  private final Accounts accounts;

  AccountListener(Inbox inbox, Accounts accounts) {
    this.inbox = inbox;
    this.accounts = accounts;
  }

  @Incoming("register-runs")
  @Blocking
  void runs(ConsumerRecords<String, byte[]> records) {
    inbox.batch(
        records, RunAnnounced.class, announcements -> announcements.forEach(accounts::expect));
  }

  @Incoming("register-outcomes")
  @Blocking
  void outcomes(ConsumerRecords<String, byte[]> records) {
    inbox.batch(
        records, Outcome.class, outcomes -> PageEvent.byRun(outcomes).forEach(accounts::record));
  }
}
