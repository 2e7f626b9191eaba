package org.remblai.common.outcome;

/**
 * What the extraction of one page took, over all its voters.
 *
 * @param milliseconds the time for which the page kept a model or a tagger at work
 */
public record Effort(int calls, long tokensIn, long tokensOut, long milliseconds) {

  public Effort plus(Effort other) {
    return new Effort(
        calls + other.calls,
        tokensIn + other.tokensIn,
        tokensOut + other.tokensOut,
        milliseconds + other.milliseconds);
  }
}
