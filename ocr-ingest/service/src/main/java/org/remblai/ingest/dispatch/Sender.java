package org.remblai.ingest.dispatch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.ingest.plan.PageInputs;
import org.remblai.ingest.protocol.RunRequest;
import org.remblai.ingest.protocol.RunState;
import org.remblai.ingest.run.Run;
import org.remblai.ingest.store.Contents;
import org.remblai.ingest.store.Tables;
import org.remblai.register.tally.Expectation;
import org.remblai.service.event.Ballot;
import org.remblai.service.event.Material;
import org.remblai.service.event.PageEvent;
import org.remblai.service.event.PageExtracted;
import org.remblai.service.event.PageRequested;
import org.remblai.service.event.RunAnnounced;
import org.remblai.service.event.Ticket;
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
    List<DuePage> pages = withinWindows(id, DuePage.of(sql, id));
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
    publisher.publish(events(run, pages));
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

  private List<DuePage> withinWindows(String run, List<DuePage> due) {
    long requests = config.requestWindow() - underWay(run, "requested");
    long kept = config.extractionWindow() - underWay(run, "sent");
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

  private List<PageEvent> events(Run run, List<DuePage> pages) {
    RunRequest request = run.asked();
    Task task = Task.fromJson(request.task());
    JsonNode instrument = run.comparators();
    Map<String, byte[]> content = contents.load(pages.stream().flatMap(DuePage::digests).toList());
    Map<String, Ballot> imported =
        run.importSet == null ? Map.of() : imports.ballots(run.importSet, pages);
    List<PageEvent> events = new ArrayList<>();
    for (DuePage page : pages) {
      PageInputs inputs = page.inputs();
      Ticket ticket =
          new Ticket(run.id, run.collection, inputs.page(), page.revision(), page.input());
      Material material =
          new Material(
              task,
              read(content, inputs.content(), Page.class),
              read(content, inputs.next(), Page.class),
              read(content, inputs.truth(), JsonNode.class),
              instrument);
      events.add(
          page.needsModel()
              ? new PageRequested(ticket, material, requireNonNull(request.model()))
              : new PageExtracted(
                  ticket, material, ballots(page, imported.get(inputs.page())), false));
    }
    return events;
  }

  private List<Ballot> ballots(DuePage page, @Nullable Ballot imported) {
    if (page.failure() != null) {
      return List.of(Ballot.failed(page.failure()));
    }

    return imported == null ? extractions.ballots(page.input()) : List.of(imported);
  }

  private static <T> @Nullable T read(
      Map<String, byte[]> content, @Nullable String digest, Class<T> type) {
    return digest == null ? null : Json.read(requireNonNull(content.get(digest)), type);
  }
}
