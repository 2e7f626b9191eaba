package org.remblai.register.account;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Figures;
import org.remblai.register.ledger.Settlement;
import org.remblai.register.measurements.Ledger;
import org.remblai.register.scope.Scope;
import org.remblai.register.tally.Expectation;
import org.remblai.register.tally.PageResult;
import org.remblai.register.tally.Tally;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.RunAnnounced;
import org.remblai.service.event.Ticket;

/** Sums outcomes into their runs, and appends an entry whenever a run settles on something new. */
@ApplicationScoped
class Accounts {
  private final OutcomeStore store;
  private final Ledger ledger;

  Accounts(OutcomeStore store, Ledger ledger) {
    this.store = store;
    this.ledger = ledger;
  }

  @Transactional
  void expect(RunAnnounced announced) {
    Account account = Account.lock(announced.run());
    Expectation known = account.expectation();
    if (known == null || known.revision() < announced.expected().revision()) {
      account.expected = Json.bytes(announced.expected());
      settle(account, Json.read(account.tally, Tally.class));
    }
  }

  /** For each page the highest revision wins, and within one revision the first outcome. */
  @Transactional
  void record(String run, List<Outcome> outcomes) {
    Account account = Account.lock(run);
    Tally tally = Json.read(account.tally, Tally.class);
    Map<String, OutcomeStore.Held> latest = store.latest(run, outcomes);
    List<Outcome> accepted = new ArrayList<>();
    for (Outcome outcome : outcomes) {
      Ticket ticket = outcome.ticket();
      PageResult result = outcome.result();
      OutcomeStore.Held held = latest.get(ticket.page());
      if (result != null && (held == null || held.revision() < ticket.revision())) {
        if (held != null) {
          tally.remove(held.page(), held.revision(), held.result());
        }
        tally.add(ticket.page(), ticket.revision(), result);
        latest.put(ticket.page(), new OutcomeStore.Held(ticket.page(), ticket.revision(), result));
        accepted.add(outcome);
      }
    }
    store.add(run, accepted);
    account.tally = Json.bytes(tally);
    settle(account, tally);
  }

  @Transactional
  Optional<Settlement> settlement(String run) {
    return Account.<Account>findByIdOptional(run)
        .map(
            account ->
                account.entry == null
                    ? null
                    : new Settlement(run, account.settledRevision, account.entry));
  }

  private void settle(Account account, Tally tally) {
    Expectation expected = account.expectation();
    if (expected == null
        || expected.revision() == account.settledRevision
        || !tally.meets(expected)) {
      return;
    }
    Scope scope = tally.scope(expected);
    Figures figures = tally.figures();
    if (account.entry == null || !ledger.entry(account.entry).states(scope, figures)) {
      account.entry = ledger.append(account.run, expected.revision(), scope, figures);
    }
    account.settledRevision = expected.revision();
  }
}
