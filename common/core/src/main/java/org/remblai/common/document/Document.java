package org.remblai.common.document;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * The records of one page, true or predicted.
 *
 * @param learnt whether the system that predicted them had learnt from this page
 */
public record Document(String id, JsonNode data, boolean learnt) {

  public Document(String id, JsonNode data) {
    this(id, data, false);
  }

  /**
   * A SHA-256 digest of the data, in hexadecimal. The id, the order of keys, the layout of the file
   * and zeros that end a decimal make no difference. It is stored, so it never changes.
   */
  public String digest() {
    return ContentDigest.of(data);
  }
}
