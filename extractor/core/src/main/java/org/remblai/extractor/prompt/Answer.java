package org.remblai.extractor.prompt;

import com.fasterxml.jackson.databind.JsonNode;

/** What came of asking about one chunk of a page. */
public sealed interface Answer {
  /** JSON that follows the schema. */
  record Given(JsonNode json) implements Answer {}

  /**
   * The chunk is too much for one question, and should be split.
   *
   * @param cut whether the reply reached its bound; otherwise the prompt did not fit
   */
  record Oversize(boolean cut, String cause) implements Answer {}

  /** Asked twice, the model gave nothing usable. */
  record Invalid(String cause) implements Answer {}
}
