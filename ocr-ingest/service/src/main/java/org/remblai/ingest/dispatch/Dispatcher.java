package org.remblai.ingest.dispatch;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jboss.logging.Logger;
import org.remblai.ingest.store.Tables;
import org.remblai.service.retry.BackgroundLoop;
import org.remblai.service.retry.Faults;
import org.remblai.service.sql.Sql;

/** Goes round the open runs that have work, one batch each, so that none starves another. */
@Singleton
class Dispatcher {
  private static final Logger LOG = Logger.getLogger(Dispatcher.class);

  /** A run follows a collection that never rests at least this often. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  private record Turn(String run, String collection, boolean behind) {}

  private final Sql sql;
  private final Planner planner;
  private final Sender sender;
  private final DispatchConfig config;
  private final BackgroundLoop chore = new BackgroundLoop("Dispatching", this::round);

  Dispatcher(Tables tables, Planner planner, Sender sender, DispatchConfig config) {
    this.sql = tables.sql();
    this.planner = planner;
    this.sender = sender;
    this.config = config;
  }

  void start(@Observes StartupEvent event) {
    chore.start();
  }

  void stop(@Observes ShutdownEvent event) {
    chore.close();
  }

  void wake() {
    chore.wake();
  }

  private boolean round() {
    boolean sent = false;
    for (Turn turn : turns()) {
      try {
        if (turn.behind()) {
          planner.plan(turn.run(), turn.collection());
        }
        sent |= sender.send(turn.run());
      } catch (RuntimeException fault) {
        if (Faults.passing(fault)) {
          throw fault;
        }
        LOG.errorf(fault, "Run %s is paused", turn.run());
        sql.update(
            "update run set state = 'PAUSED', waiting_for = ? where id = ?",
            Sql.storable(Faults.describe(fault)),
            turn.run());
      }
    }
    return sent;
  }

  private List<Turn> turns() {
    return sql.list(
        """
        select id, collection, behind
        from run r join collection c on c.name = r.collection,
          lateral (select r.revision < c.revision and (planned_at is null
            or changed_at < now() - make_interval(secs => ?)
            or greatest(planned_at, revised_since) < now() - make_interval(secs => ?)) as behind) b
        where state = 'OPEN' and (behind or announced_at is null
          or announced_at < now() - make_interval(secs => ?)
          or (select true from run_page w where w.run = r.id and w.state in ('waiting', 'requested', 'sent') limit 1))
        """,
        row -> new Turn(row.getString(1), row.getString(2), row.getBoolean(3)),
        config.quiet().toMillis() / 1000.0,
        LONGEST_WAIT.toSeconds(),
        Sender.ANNOUNCE_AGAIN.toSeconds());
  }
}
