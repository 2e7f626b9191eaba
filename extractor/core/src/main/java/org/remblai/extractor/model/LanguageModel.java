package org.remblai.extractor.model;

/** A model that answers questions. It is safe to share between threads. */
public interface LanguageModel extends AutoCloseable {
  /** The baseline: a strategy that can do without a model does so, and others refuse. */
  LanguageModel NONE =
      new LanguageModel() {
        @Override
        public ModelIdentity identity() {
          return ModelIdentity.NONE;
        }

        @Override
        public Reply ask(Question question) {
          return new Reply(Reply.Ending.FAILED, "there is no model to ask", Usage.NONE);
        }

        @Override
        public boolean isNone() {
          return true;
        }
      };

  /**
   * What a scope says of the model.
   *
   * @throws org.remblai.common.failure.UnreachableException if a server must be asked, and is down
   */
  ModelIdentity identity();

  /**
   * Asks at temperature 0.
   *
   * @throws org.remblai.common.failure.UnreachableException while the model is down, or when the
   *     thread is interrupted
   */
  Reply ask(Question question);

  default boolean isNone() {
    return false;
  }

  /** How many questions it takes at once; further callers wait. */
  default int concurrency() {
    return 1;
  }

  @Override
  default void close() {}
}
