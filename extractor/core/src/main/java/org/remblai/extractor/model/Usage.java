package org.remblai.extractor.model;

/**
 * What a piece of work cost.
 *
 * @param tokensIn the prompts' tokens, those that the server had cached included
 */
public record Usage(int calls, long tokensIn, long tokensOut, long milliseconds) {
  public static final Usage NONE = new Usage(0, 0, 0, 0);

  public Usage plus(Usage other) {
    return new Usage(
        calls + other.calls,
        tokensIn + other.tokensIn,
        tokensOut + other.tokensOut,
        milliseconds + other.milliseconds);
  }
}
