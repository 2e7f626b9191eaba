package org.remblai.extractor.method;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.remblai.extractor.grounding.Omission;
import org.remblai.extractor.model.Usage;

/** What came of one page. */
public sealed interface Extraction {
  /** What the page cost; its time is the model's. */
  Usage usage();

  /**
   * A result, which may be incomplete.
   *
   * @param grounding where each value is printed, keyed by JSON Pointer
   * @param omissions the entries and numbers that no value claims
   * @param problems what went wrong without failing the page, such as an entry's reply
   */
  record Extracted(
      JsonNode data,
      JsonNode grounding,
      List<Omission> omissions,
      List<String> problems,
      Usage usage)
      implements Extraction {}

  record Failed(String cause, Usage usage) implements Extraction {}
}
