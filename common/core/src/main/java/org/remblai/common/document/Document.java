package org.remblai.common.document;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * The records of one page, true or predicted.
 *
 * @param confidence the probability that each value is right, by JSON Pointer, where a prediction
 *     gives it
 * @param learnt whether the system that predicted them had learnt from this page
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Document(
    String id, @JsonInclude JsonNode data, @Nullable JsonNode confidence, boolean learnt) {

  public Document(String id, JsonNode data) {
    this(id, data, null, false);
  }

  public Document withId(String other) {
    return new Document(other, data, confidence, learnt);
  }

  /**
   * A SHA-256 digest of the data, in hexadecimal. The id, the order of keys, the layout of the file
   * and zeros that end a decimal make no difference. It is stored, so it never changes.
   */
  public String digest() {
    return ContentDigest.of(data);
  }
}
