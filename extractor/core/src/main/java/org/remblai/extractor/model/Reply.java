package org.remblai.extractor.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;

/**
 * What came of a question.
 *
 * @param text what the model wrote or, when it wrote nothing, the cause
 * @param tokens those of the text, where they were asked for and the server gave them
 */
public record Reply(
    Ending ending,
    String text,
    Usage usage,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Token> tokens) {

  /** A piece of the text: its length in bytes of UTF-8, and the natural logarithm of its chance. */
  public record Token(int bytes, double logProbability) {}

  public Reply(Ending ending, String text, Usage usage) {
    this(ending, text, usage, List.of());
  }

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
