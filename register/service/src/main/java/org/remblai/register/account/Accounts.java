package org.remblai.register.account;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Event;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Figures;
import org.remblai.common.outcome.Expectation;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.scope.Scope;
import org.remblai.register.cost.Rates;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.NewMeasurement;
import org.remblai.register.ledger.Settlement;
import org.remblai.register.measurements.Ledger;
import org.remblai.register.measurements.Measurements;
import org.remblai.register.tally.LiveTotals;
import org.remblai.register.tally.Tally;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.RunAnnounced;
import org.remblai.service.event.Ticket;
import org.remblai.service.sql.Sql;

/**
 * Sums outcomes into their runs. It appends an entry when a run settles on something new, and at
 * intervals until then.
 */
@ApplicationScoped
public class Accounts {
  private final OutcomeStore store;
  private final Ledger ledger;
  private final Measurements measurements;
  private final Event<OutcomesAccepted> accepting;
  private final Rates rates;
  private final Duration interval;

  Accounts(
      OutcomeStore store,
      Ledger ledger,
      Measurements measurements,
      Event<OutcomesAccepted> accepting,
      CostConfig cost,
      @ConfigProperty(name = "remblai.entry-interval", defaultValue = "15m") Duration interval) {
    this.store = store;
    this.ledger = ledger;
    this.measurements = measurements;
    this.accepting = accepting;
    this.rates = cost.rates();
    this.interval = interval;
  }

  /** A run's totals so far; empty until ocr-ingest has announced it. */
  @Transactional
  public Optional<LiveTotals> totals(String run) {
    return Account.<Account>findByIdOptional(Sql.storable(run)).map(this::totals);
  }

  /** The totals of the runs that changed most lately, newest first. */
  @Transactional
  public List<LiveTotals> latest(int count) {
    return Account.<Account>find("expected is not null order by changedAt desc")
        .range(0, count - 1)
        .list()
        .stream()
        .map(this::totals)
        .filter(Objects::nonNull)
        .toList();
  }

  @Transactional
  void expect(RunAnnounced announced) {
    Account account = Account.lock(announced.run());
    Expectation known = account.expectation();
    Expectation expected = announced.expected();
    if (known != null && known.revision() >= expected.revision()) {
      return;
    }
    account.rescoring |=
        known != null && !Scope.Truth.same(known.scope().truth(), expected.scope().truth());
    account.expected = Json.bytes(expected);
    account.changedAt = Instant.now();
    enter(account, account.readTally());
    Scope.Truth truth = expected.scope().truth();
    if (truth != null && truth.version() != null) {
      ledger.truthReached(expected.scope().corpus().collection(), truth.version());
    }
  }

  /** For each page the highest revision wins, and within one revision the first outcome. */
  @Transactional
  void record(String run, List<Outcome> outcomes) {
    Account account = Account.lock(run);
    Tally tally = account.readTally();
    Map<String, OutcomeStore.Held> latest = store.latest(run, outcomes);
    Set<String> stored = Set.copyOf(latest.keySet());
    Map<String, Outcome> accepted = new LinkedHashMap<>();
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
        accepted.put(ticket.page(), outcome);
        account.highestRevision = Math.max(account.highestRevision, ticket.revision());
      }
    }
    if (accepted.isEmpty()) {
      return;
    }
    account.batch++;
    account.tally = Json.bytes(tally);
    account.changedAt = Instant.now();
    account.unenteredSince = Objects.requireNonNullElse(account.unenteredSince, account.changedAt);
    store.retire(run, account.batch, accepted.keySet().stream().filter(stored::contains).toList());
    store.add(run, account.batch, accepted.values());
    accepting.fire(new OutcomesAccepted(run, List.copyOf(accepted.values())));
    enter(account, tally);
  }

  @Transactional
  Optional<Settlement> settlement(String run) {
    return Account.<Account>findByIdOptional(run)
        .map(
            account ->
                account.settledEntry == null
                    ? null
                    : new Settlement(run, account.settledRevision, account.settledEntry));
  }

  private void enter(Account account, Tally tally) {
    Expectation expected = account.expectation();
    if (expected == null || expected.revision() == account.settledRevision) {
      return;
    }
    if (tally.meets(expected)) {
      append(account, expected, tally);
      account.settledEntry = account.entry;
      account.settledRevision = expected.revision();
      account.rescoring = false;
    } else if (account.unenteredSince != null
        && !account.unenteredSince.plus(interval).isAfter(Instant.now())
        && !account.mixed(expected)
        && tally.scope(expected).corpus().pages().waiting() > 0) {
      append(account, expected, tally);
    }
  }

  private void append(Account account, Expectation expected, Tally tally) {
    Scope scope = tally.scope(expected);
    Figures figures = tally.figures();
    if (account.entry == null || !measurements.entry(account.entry).states(scope, figures)) {
      LedgerEntry.Source source =
          new LedgerEntry.Source(scope.corpus().collection(), account.run, account.batch);
      account.entry =
          ledger.append(
              new NewMeasurement(
                  account.run,
                  expected.revision(),
                  List.of(source),
                  null,
                  scope,
                  figures,
                  tally.cost(rates)));
    }
    account.unenteredSince = null;
  }

  private @Nullable LiveTotals totals(Account account) {
    Expectation expected = account.expectation();
    if (expected == null) {
      return null;
    }
    Tally tally = account.readTally();
    return new LiveTotals(
        account.run,
        !tally.meets(expected),
        account.mixed(expected),
        tally.scope(expected),
        tally.figures(),
        tally.cost(rates),
        account.entry);
  }
}
