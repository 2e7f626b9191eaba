package org.remblai.service.retry;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jboss.logging.Logger;

/**
 * Background work that goes on while it finds something to do, then rests until it is woken or a
 * second has passed. The tables say what is left, so a step that fails is simply taken again.
 */
public final class BackgroundLoop implements AutoCloseable {
  private static final Logger LOG = Logger.getLogger(BackgroundLoop.class);

  private final Semaphore calls = new Semaphore(0);
  private final BooleanSupplier step;
  private final Thread thread;
  private volatile boolean closed;

  /**
   * Makes a chore that has yet to be started.
   *
   * @param step does a bounded amount of work, and says whether it found any
   */
  public BackgroundLoop(String name, BooleanSupplier step) {
    this.step = step;
    this.thread = new Thread(this::work, name);
  }

  public void start() {
    thread.start();
  }

  public void wake() {
    calls.release();
  }

  @Override
  public void close() {
    closed = true;
    wake();
    try {
      thread.join(5_000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void work() {
    try {
      while (!closed) {
        calls.drainPermits();
        if (!attempt()) {
          calls.tryAcquire(1, TimeUnit.SECONDS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean attempt() {
    try {
      return step.getAsBoolean();
    } catch (RuntimeException fault) {
      LOG.warnf(
          Faults.passing(fault) ? null : fault,
          "%s waits: %s",
          thread.getName(),
          Faults.describe(fault));
      return false;
    }
  }
}
