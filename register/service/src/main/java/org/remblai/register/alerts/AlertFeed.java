package org.remblai.register.alerts;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import org.remblai.register.monitor.RunAlert;
import org.remblai.service.event.Event;
import org.remblai.service.event.Topics;
import org.remblai.service.kafka.Publisher;
import org.remblai.service.retry.BackgroundLoop;

/**
 * Sends each alert to {@code remblai.alerts}, in order. Only a crash can make it send one again.
 */
@Singleton
class AlertFeed {
  /** An alert as the topic and the webhook get it. */
  record AlertRaised(RunAlert alert) implements Event {
    @Override
    public String topic() {
      return Topics.ALERTS;
    }

    @Override
    public String key() {
      return alert.collection();
    }
  }

  private final Alerts alerts;
  private final Publisher publisher;
  private final BackgroundLoop loop =
      new BackgroundLoop(
          "Publishing alerts", () -> QuarkusTransaction.requiringNew().call(this::send));

  AlertFeed(Alerts alerts, Publisher publisher) {
    this.alerts = alerts;
    this.publisher = publisher;
  }

  void start(@Observes StartupEvent event) {
    loop.start();
  }

  void stop(@Observes ShutdownEvent event) {
    loop.close();
  }

  private boolean send() {
    List<AlertRaised> events = alerts.takeUnpublished().stream().map(AlertRaised::new).toList();
    if (!events.isEmpty()) {
      publisher.publish(events);
    }
    return !events.isEmpty();
  }
}
