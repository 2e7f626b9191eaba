package org.remblai.ingest.dispatch;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.remblai.common.outcome.Expectation;
import org.remblai.ingest.store.Run;
import org.remblai.service.event.RunAnnounced;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.retry.BackgroundLoop;

/**
 * Announces every run with a limit again at each start, whatever its state. A ledger may hold
 * entries of trials that the register was never told of, and only this gives them their status.
 */
@Singleton
class TrialAnnouncer {
  private final Publisher publisher;
  private final BackgroundLoop loop = new BackgroundLoop("Announcing trials", this::announce);
  private boolean announced;

  TrialAnnouncer(Publisher publisher) {
    this.publisher = publisher;
  }

  void start(@Observes StartupEvent event) {
    loop.start();
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  private boolean announce() {
    if (!announced) {
      publisher.publish(QuarkusTransaction.requiringNew().call(TrialAnnouncer::trials));
      announced = true;
    }
    return false;
  }

  private static List<RunAnnounced> trials() {
    List<RunAnnounced> trials = new ArrayList<>();
    for (Run run : Run.<Run>listAll()) {
      Expectation expected = run.expectation();
      if (expected != null && run.asked().limit() != null) {
        trials.add(new RunAnnounced(run.id, expected, true));
      }
    }
    return trials;
  }
}
