package org.remblai.ingest.dispatch;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jboss.logging.Logger;
import org.remblai.ingest.plan.WorkState;
import org.remblai.ingest.protocol.RunState;
import org.remblai.ingest.run.Runs;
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
  private final Recalls recalls;
  private final Runs runs;
  private final DispatchConfig config;
  private final BackgroundLoop loop = new BackgroundLoop("Dispatching", this::round);

  Dispatcher(
      Tables tables,
      Planner planner,
      Sender sender,
      Recalls recalls,
      Runs runs,
      DispatchConfig config) {
    this.runs = runs;
    this.sql = tables.sql();
    this.planner = planner;
    this.sender = sender;
    this.recalls = recalls;
    this.config = config;
  }

  void start(@Observes StartupEvent event) {
    loop.start();
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  void wake() {
    loop.wake();
  }

  private boolean round() {
    recalls.send();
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
        runs.pause(turn.run(), Faults.describe(fault));
      }
    }
    return sent;
  }

  private List<Turn> turns() {
    return sql.list(
        """
        select id as run, collection, behind
        from run r join collection c on c.name = r.collection,
          lateral (select r.revision < c.revision and (planned_at is null
            or changed_at < now() - make_interval(secs => ?)
            or greatest(planned_at, revised_since) < now() - make_interval(secs => ?)) as behind) b
        where state = ? and (behind or announced_at is null
          or announced_at < now() - make_interval(secs => ?)
          or (select true from run_page w where w.run = r.id and w.state = any(?) limit 1))
        """,
        Turn.class,
        config.quiet().toMillis() / 1000.0,
        LONGEST_WAIT.toSeconds(),
        RunState.OPEN.name(),
        Sender.ANNOUNCE_AGAIN.toSeconds(),
        WorkState.BUSY);
  }
}
