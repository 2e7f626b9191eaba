package org.remblai.common.page;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a block is to its sheet. */
public enum BlockRole {
  @JsonProperty("body")
  BODY,
  @JsonProperty("header")
  HEADER,
  /** Also a catchword or a signature mark. */
  @JsonProperty("footer")
  FOOTER,
  @JsonProperty("page-number")
  PAGE_NUMBER
}
