package org.remblai.ingest.dispatch;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import org.remblai.ingest.store.Notices;
import org.remblai.ingest.store.Tables;
import org.remblai.service.event.TruthAnnounced;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.retry.BackgroundLoop;
import org.remblai.service.sql.Sql;

/**
 * Announces each collection's latest truth, and the notices: when they change, and again at every
 * start, which covers a crash in between.
 */
@Singleton
class Announcer {
  private final Sql sql;
  private final Publisher publisher;
  private final Notices notices;
  private final BackgroundLoop loop = new BackgroundLoop("Announcing", this::announce);
  private Set<TruthAnnounced> announced = Set.of();

  Announcer(Tables tables, Publisher publisher, Notices notices) {
    this.notices = notices;
    this.sql = tables.sql();
    this.publisher = publisher;
  }

  void start(@Observes StartupEvent event) {
    notices.repeat();
    loop.start();
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  private boolean announce() {
    List<TruthAnnounced> latest =
        sql.list(
            "select collection, max(version) as truth from truth_version group by collection",
            TruthAnnounced.class);
    publisher.publish(latest.stream().filter(truth -> !announced.contains(truth)).toList());
    announced = Set.copyOf(latest);
    return notices.send();
  }
}
