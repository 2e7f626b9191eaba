package org.remblai.extractor.client;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to use a model server.
 *
 * @param model the name that it knows the model by; may be left out when it serves only one
 * @param context its size in tokens, where the server cannot be asked; else 0
 */
record Server(@Nullable String model, int context, int concurrency, Duration timeout) {
  static final Duration TIMEOUT = Duration.ofMinutes(20);

  static Server withDefaults(@Nullable String model) {
    return new Server(model, 0, 1, TIMEOUT);
  }
}
