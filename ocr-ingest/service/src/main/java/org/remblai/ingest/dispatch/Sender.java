package org.remblai.ingest.dispatch;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.remblai.common.outcome.Expectation;
import org.remblai.ingest.protocol.RunState;
import org.remblai.ingest.store.Contents;
import org.remblai.ingest.store.Run;
import org.remblai.ingest.store.Tables;
import org.remblai.service.event.RunAnnounced;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.sql.Sql;

/**
 * Sends what a run lacks: a request where no extraction exists, and otherwise the kept extraction.
 * Pages are marked as sent in the transaction that waits for the broker, so a crash sends them
 * twice and never loses one.
 */
@ApplicationScoped
class Sender {
  /** An announcement is repeated now and then, in case the broker lost it. */
  static final Duration ANNOUNCE_AGAIN = Duration.ofMinutes(5);

  /** How much work one run may put ahead of the others, where its pages are quick. */
  private static final Duration TURN = Duration.ofSeconds(3);

  private final Sql sql;
  private final Contents contents;
  private final Extractions extractions;
  private final Imports imports;
  private final Publisher publisher;
  private final DispatchConfig config;

  Sender(
      Tables tables,
      Contents contents,
      Extractions extractions,
      Imports imports,
      Publisher publisher,
      DispatchConfig config) {
    this.imports = imports;
    this.sql = tables.sql();
    this.contents = contents;
    this.extractions = extractions;
    this.publisher = publisher;
    this.config = config;
  }

  /** Sends one batch, and says whether there was any. */
  @Transactional
  boolean send(String id) {
    Run run = Run.named(id, LockModeType.PESSIMISTIC_WRITE);
    if (run.state != RunState.OPEN) {
      return false;
    }
    announce(run);
    List<DuePage> pages = withinWindows(run, DuePage.of(sql, run));
    if (pages.isEmpty()) {
      return false;
    }
    mark(
        id,
        pages.stream().filter(DuePage::needsModel).toList(),
        "requested",
        config.requestOverdue());
    mark(
        id,
        pages.stream().filter(page -> !page.needsModel()).toList(),
        "sent",
        config.extractionOverdue());
    BatchEvents cargo = new BatchEvents(run, pages, contents, extractions, imports);
    publisher.publish(pages.stream().map(cargo::event).toList());
    return true;
  }

  private void announce(Run run) {
    Expectation expected = run.expectation();
    Instant now = Instant.now();
    if (expected != null
        && (run.announcedAt == null || run.announcedAt.plus(ANNOUNCE_AGAIN).isBefore(now))) {
      publisher.publish(List.of(new RunAnnounced(run.id, expected)));
      run.announcedAt = now;
    }
  }

  private List<DuePage> withinWindows(Run run, List<DuePage> due) {
    long requests = requestWindow(run) - underWay(run.id, "requested");
    long kept = config.extractionWindow() - underWay(run.id, "sent");
    long bytes = 0;
    List<DuePage> chosen = new ArrayList<>();
    for (DuePage page : due) {
      if (bytes < Contents.BATCH_BYTES
          && (page.overdue() || (page.needsModel() ? requests-- : kept--) > 0)) {
        chosen.add(page);
        bytes += page.bytes();
      }
    }
    return chosen;
  }

  /** A fast system, such as a tagger, would stand idle in the window that suits a slow one. */
  private long requestWindow(Run run) {
    long fitting = run.pageMillis == null ? 0 : TURN.toMillis() / Math.max(1, run.pageMillis);
    return Math.max(config.requestWindow(), Math.min(fitting, Contents.BATCH_ITEMS));
  }

  private long underWay(String run, String state) {
    return sql.number("select count(*) from run_page where run = ? and state = ?", run, state);
  }

  private void mark(String run, List<DuePage> pages, String state, Duration overdue) {
    sql.update(
        """
        update run_page set state = ?, attempts = attempts + 1,
          due_at = now() + make_interval(secs => ? * (attempts + 1))
        where run = ? and page = any(?)
        """,
        state,
        overdue.toSeconds(),
        run,
        Sql.texts(pages, page -> page.inputs().page()));
  }
}
