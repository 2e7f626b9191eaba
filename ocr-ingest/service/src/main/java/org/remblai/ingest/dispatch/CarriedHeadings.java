package org.remblai.ingest.dispatch;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.outcome.Headings;
import org.remblai.common.task.Task;
import org.remblai.ingest.plan.DuePage;
import org.remblai.ingest.plan.WorkState;
import org.remblai.ingest.store.Run;
import org.remblai.service.sql.Sql;

/**
 * Finds the headings in force at the top of a run's pages, in the kept extractions of the pages
 * before them. A page whose records wait for one is not sent on until those are there. It serves
 * one batch.
 */
final class CarriedHeadings {
  /** The page whose neighbour a page is, as the run has it. */
  private static final String BEFORE =
      """
      with own as (select * from page where collection = ? and id = ?),
      before as (
        select coalesce(
          (select min(p.id) from page p where p.collection = own.collection and p.next_id = own.id),
          (select case when p.next_id is null and ? then p.id end from page p
           where p.collection = own.collection and (p.sort_key, p.id) < (own.sort_key, own.id)
           order by p.sort_key desc, p.id desc limit 1)) as id, sort_key
        from own)
      select w.page, w.state, w.input, w.failure is not null as failed, w.sort_key > b.sort_key as sorts_later,
        e.input is not null as kept, coalesce(e.sets_headings, false) as sets_headings
      from before b join run_page w on w.run = ? and w.page = b.id left join extraction e on e.input = w.input
      """;

  private record Earlier(
      String page,
      WorkState state,
      String input,
      boolean failed,
      boolean sortsLater,
      boolean kept,
      boolean setsHeadings) {}

  private final Sql sql;
  private final Extractions extractions;
  private final Run run;
  private final Map<String, Optional<Earlier>> before = new HashMap<>();
  private final Map<String, List<Ballot>> ballots = new HashMap<>();
  private final Map<String, List<Ballot>> filled = new HashMap<>();

  CarriedHeadings(Sql sql, Extractions extractions, Run run) {
    this.sql = sql;
    this.extractions = extractions;
    this.run = run;
  }

  /** Those of some pages that wait for no other page. */
  List<DuePage> ready(List<DuePage> due) {
    Set<String> open =
        extractions.open(
            due.stream().filter(DuePage::kept).map(page -> page.planned().input()).toList());
    if (open.isEmpty()) {
      return due;
    }
    boolean continues = Task.fromJson(run.asked().task()).continues();
    return due.stream()
        .filter(
            page ->
                !open.contains(page.planned().input())
                    || page.planned().failure() != null
                    || fill(page, continues))
        .toList();
  }

  /** The kept ballots of a page that is ready, with their headings. */
  List<Ballot> ballots(DuePage page) {
    List<Ballot> whole = filled.get(page.inputs().page());
    return whole == null ? extractions.ballots(page.planned().input()) : whole;
  }

  private boolean fill(DuePage page, boolean continues) {
    List<Ballot> whole = new ArrayList<>();
    for (Ballot ballot : kept(page.planned().input())) {
      Optional<Map<String, JsonNode>> inForce = inForce(page.inputs().page(), ballot, continues);
      if (inForce.isEmpty()) {
        return false;
      }
      whole.add(Headings.fill(ballot, inForce.get()));
    }
    filled.put(page.inputs().page(), whole);
    return true;
  }

  /**
   * Goes back until each open field is set, or the pages end or fail; empty while one is unread.
   */
  private Optional<Map<String, JsonNode>> inForce(String page, Ballot ballot, boolean continues) {
    Map<String, JsonNode> inForce = new HashMap<>();
    Set<String> open = ballot.headings().openFields();
    Set<String> seen = new HashSet<>();
    for (String at = page; !inForce.keySet().containsAll(open) && seen.add(at); ) {
      Earlier earlier =
          before
              .computeIfAbsent(
                  at, id -> sql.first(BEFORE, Earlier.class, run.collection, id, continues, run.id))
              .orElse(null);
      if (earlier == null || earlier.failed() || earlier.state() == WorkState.AWAITED) {
        break;
      }
      if (!earlier.kept() || earlier.state() == WorkState.STALE) {
        hasten(earlier);
        return Optional.empty();
      }
      for (Ballot own : earlier.setsHeadings() ? kept(earlier.input()) : List.<Ballot>of()) {
        if (Objects.equals(own.voter(), ballot.voter())) {
          if (own.failure() != null) {
            return Optional.of(inForce);
          }
          own.headings().last().forEach(inForce::putIfAbsent);
        }
      }
      at = earlier.page();
    }
    return Optional.of(inForce);
  }

  /** A manifest may put a page before those whose ids precede it. It must not wait behind them. */
  private void hasten(Earlier page) {
    if (page.state() == WorkState.WAITING && page.sortsLater()) {
      sql.update(
          "update run_page set state = ?, due_at = now() where run = ? and page = ?",
          WorkState.REQUESTED,
          run.id,
          page.page());
    }
  }

  private List<Ballot> kept(String input) {
    return ballots.computeIfAbsent(input, extractions::ballots);
  }
}
