package org.remblai.common.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * What the extraction of one page took, over all its voters.
 *
 * @param milliseconds the time for which the page kept a model or a tagger at work
 */
public record Effort(int calls, long tokensIn, long tokensOut, long milliseconds) {

  /** What a line's "usage" says, in Remblai's words or a model API's; null if it counts nothing. */
  public static @Nullable Effort reported(JsonNode usage) {
    long in = count(usage, "tokens_in", "prompt_tokens", "input_tokens");
    long out = count(usage, "tokens_out", "completion_tokens", "output_tokens");
    long calls = usage.has("calls") ? count(usage, "calls") : Math.min(1, in + out);
    long milliseconds = count(usage, "milliseconds");
    return calls + in + out + milliseconds == 0
        ? null
        : new Effort((int) calls, in, out, milliseconds);
  }

  private static int count(JsonNode usage, String... keys) {
    for (String key : keys) {
      if (usage.path(key).canConvertToInt()) {
        return Math.max(0, usage.path(key).intValue());
      }
    }
    return 0;
  }

  public Effort plus(Effort other) {
    return new Effort(
        calls + other.calls,
        tokensIn + other.tokensIn,
        tokensOut + other.tokensOut,
        milliseconds + other.milliseconds);
  }
}
