package org.remblai.ingest.dispatch;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import org.remblai.ingest.plan.WorkState;
import org.remblai.ingest.protocol.RunState;
import org.remblai.ingest.store.Tables;
import org.remblai.service.event.Ticket;
import org.remblai.service.event.Topics;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.sql.Sql;

/** Stops the work that is under way for runs that have ended, calls to models included. */
@ApplicationScoped
class Recalls {
  private record Recalled(
      String run,
      String collection,
      String page,
      long revision,
      String input,
      boolean streams,
      WorkState state) {
    Ticket ticket() {
      return new Ticket(run, collection, page, revision, input, streams);
    }
  }

  private final Sql sql;
  private final Publisher publisher;

  Recalls(Tables tables, Publisher publisher) {
    this.sql = tables.sql();
    this.publisher = publisher;
  }

  /** Their pages wait again, so a run that is opened anew sends them at once. */
  @Transactional
  void send() {
    List<String> ended =
        sql.list(
            """
        select id from run r
        where state = any(?) and (select true from run_page w where w.run = r.id and w.state = any(?) limit 1)
        order by id for update
        """,
            String.class,
            List.of(RunState.CANCELLED.name(), RunState.REPLACED.name()),
            WorkState.UNDER_WAY);
    for (String run : ended) {
      List<Recalled> pages =
          sql.list(
              """
          select run, collection, page, w.revision, input, streams, w.state
          from run_page w join run r on r.id = w.run where run = ? and w.state = any(?)
          """,
              Recalled.class,
              run,
              WorkState.UNDER_WAY);
      sql.update(
          "update run_page set state = ?, attempts = 0 where run = ? and state = any(?)",
          WorkState.WAITING,
          run,
          WorkState.UNDER_WAY);
      publisher.recall(
          Topics.REQUESTS,
          pages.stream()
              .filter(page -> page.state() == WorkState.REQUESTED)
              .map(Recalled::ticket)
              .toList());
      // A page that a model has answered is with the aligner, though it still counts as requested.
      publisher.recall(Topics.EXTRACTIONS, pages.stream().map(Recalled::ticket).toList());
    }
  }
}
