package org.remblai.extractor.model;

/**
 * What came of a question.
 *
 * @param text what the model wrote or, when it wrote nothing, the cause
 */
public record Reply(Ending ending, String text, Usage usage) {
  public enum Ending {
    COMPLETE,
    /** The reply reached its bound. */
    CUT,
    /** The prompt does not fit the context. */
    TOO_LONG,
    /** The server answers other questions, but refuses this one or crashes on it. */
    FAILED
  }
}
