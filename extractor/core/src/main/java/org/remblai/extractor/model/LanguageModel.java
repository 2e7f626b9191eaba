package org.remblai.extractor.model;

/** A model that answers questions. It is safe to share between threads. */
public interface LanguageModel extends Model {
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
   * Asks at temperature 0.
   *
   * @throws org.remblai.common.failure.UnreachableException while the model is down, or when the
   *     thread is interrupted
   */
  Reply ask(Question question);
}
