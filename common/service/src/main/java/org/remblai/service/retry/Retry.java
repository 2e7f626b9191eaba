package org.remblai.service.retry;

import io.quarkus.runtime.ShutdownEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Outlasts passing faults, for as long as the service runs. */
@Singleton
public class Retry {
  private static final Logger LOG = Logger.getLogger(Retry.class);
  private static final long FIRST_PAUSE_MS = 200;
  private static final long LONGEST_PAUSE_MS = 10_000;

  private final CountDownLatch stopping = new CountDownLatch(1);

  /**
   * Runs the work until it succeeds or fails for good.
   *
   * @throws CancellationException when the service stops first; the work is then neither done nor
   *     at fault
   */
  public void run(String what, Runnable work) {
    for (long pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        work.run();
        return;
      } catch (RuntimeException fault) {
        if (stopsWithin(0)) {
          throw new CancellationException(what + " was left for the next start");
        }
        if (!Faults.passing(fault)) {
          throw fault;
        }
        LOG.warnf("%s waits: %s", what, Faults.describe(fault));
        stopsWithin(pause);
      }
    }
  }

  /** Comes before every other part of the shutdown, whose faults are then nobody's. */
  public void stop(@Observes @Priority(0) ShutdownEvent event) {
    stopping.countDown();
  }

  private boolean stopsWithin(long milliseconds) {
    try {
      return stopping.await(milliseconds, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }
}
