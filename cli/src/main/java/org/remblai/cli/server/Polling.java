package org.remblai.cli.server;

import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import org.remblai.common.failure.UnreachableException;

/** Waiting for another process. */
public final class Polling {
  private Polling() {}

  public static void pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnreachableException("interrupted while waiting", e);
    }
  }

  /** Whether the condition came to hold within the limit. */
  public static boolean until(BooleanSupplier condition, Duration limit) {
    Instant end = Instant.now().plus(limit);
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(end)) {
        return false;
      }
      pause(Duration.ofMillis(100));
    }
    return true;
  }
}
