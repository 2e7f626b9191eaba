package org.remblai.extractor.client;

import org.remblai.common.model.Endpoint;

/** Where a model is served. */
interface Host extends AutoCloseable {
  /**
   * Its endpoint, started if it is ours to start.
   *
   * @throws org.remblai.common.failure.UnreachableException if it cannot be started
   */
  Endpoint endpoint();

  /** Told after a request broke off, when the server may be stuck. */
  default void reset() {}

  @Override
  default void close() {}
}
