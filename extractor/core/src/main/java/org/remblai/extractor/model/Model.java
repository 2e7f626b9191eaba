package org.remblai.extractor.model;

import org.remblai.common.page.Page;

/**
 * What {@code --model} names: a language model or a tagger. It is safe to share between threads.
 */
public interface Model extends AutoCloseable {
  /**
   * What a scope says of the model.
   *
   * @throws org.remblai.common.failure.UnreachableException if a server must be asked, and is down
   */
  ModelIdentity identity();

  /** Whether it is the no-model baseline. */
  default boolean isNone() {
    return false;
  }

  /** Whether it is known to have learnt from this page, which then cannot measure it. */
  default boolean learntFrom(Page page) {
    return false;
  }

  /** How many pages it takes at once; further callers wait. */
  default int concurrency() {
    return 1;
  }

  @Override
  default void close() {}
}
