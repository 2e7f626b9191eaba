package org.remblai.ingest.dispatch;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import org.remblai.ingest.store.Tables;
import org.remblai.service.event.TruthAnnounced;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.retry.BackgroundLoop;
import org.remblai.service.sql.Sql;

/**
 * Announces each collection's latest truth: when it changes, and again at every start, which covers
 * a crash in between.
 */
@Singleton
class TruthAnnouncer {
  private final Sql sql;
  private final Publisher publisher;
  private final BackgroundLoop chore = new BackgroundLoop("Announcing truth", this::announce);
  private Set<TruthAnnounced> announced = Set.of();

  TruthAnnouncer(Tables tables, Publisher publisher) {
    this.sql = tables.sql();
    this.publisher = publisher;
  }

  void start(@Observes StartupEvent event) {
    chore.start();
  }

  void stop(@Observes ShutdownEvent event) {
    chore.close();
  }

  private boolean announce() {
    List<TruthAnnounced> latest =
        sql.list(
            "select collection, max(version) from truth_version group by collection",
            row -> new TruthAnnounced(row.getString(1), row.getInt(2)));
    publisher.publish(latest.stream().filter(truth -> !announced.contains(truth)).toList());
    announced = Set.copyOf(latest);
    return false;
  }
}
