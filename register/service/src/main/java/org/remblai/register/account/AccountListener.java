package org.remblai.register.account;

import io.smallrye.reactive.messaging.annotations.Blocking;
import jakarta.enterprise.context.ApplicationScoped;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.remblai.register.measurements.Ledger;
import org.remblai.service.event.Event;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.PageEvent;
import org.remblai.service.event.PagesRemoved;
import org.remblai.service.event.PagesWithdrawn;
import org.remblai.service.event.RunAnnounced;
import org.remblai.service.event.TruthAnnounced;
import org.remblai.service.kafka.Inbox;

@ApplicationScoped
class AccountListener {
  private final Inbox inbox;
  private final Accounts accounts;
  private final Ledger ledger;
  private final Withdrawal withdrawal;

  AccountListener(Inbox inbox, Accounts accounts, Ledger ledger, Withdrawal withdrawal) {
    this.withdrawal = withdrawal;
    this.ledger = ledger;
    this.inbox = inbox;
    this.accounts = accounts;
  }

  @Incoming("register-runs")
  @Blocking
  void runs(ConsumerRecords<String, byte[]> records) {
    inbox.each(
        records,
        record -> {
          String key = String.valueOf(record.key());
          if (key.startsWith(TruthAnnounced.KEY_PREFIX)) {
            TruthAnnounced announced = Event.decode(record.value(), TruthAnnounced.class);
            ledger.truthReached(announced.collection(), announced.truth());
          } else if (key.startsWith(PagesRemoved.KEY_PREFIX)) {
            accounts.remove(Event.decode(record.value(), PagesRemoved.class));
          } else if (key.startsWith(PagesWithdrawn.KEY_PREFIX)) {
            PagesWithdrawn withdrawn = Event.decode(record.value(), PagesWithdrawn.class);
            if (withdrawal.apply(withdrawn) && withdrawn.erased()) {
              withdrawal.reclaim();
            }
          } else {
            accounts.expect(Event.decode(record.value(), RunAnnounced.class));
          }
        });
  }

  @Incoming("register-outcomes")
  @Blocking
  void outcomes(ConsumerRecords<String, byte[]> records) {
    inbox.batch(
        records, Outcome.class, outcomes -> PageEvent.byRun(outcomes).forEach(accounts::record));
  }
}
