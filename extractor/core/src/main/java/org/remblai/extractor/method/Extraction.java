package org.remblai.extractor.method;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.remblai.assessment.grounding.Omission;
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
   * @param confidence a tagger's probability of each value that it read, by JSON Pointer
   * @param learnt whether the model learnt from this page, which a measurement must then leave out
   */
  record Extracted(
      JsonNode data,
      JsonNode grounding,
      List<Omission> omissions,
      List<String> problems,
      Usage usage,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Double> confidence,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean learnt)
      implements Extraction {
    public Extracted(
        JsonNode data,
        JsonNode grounding,
        List<Omission> omissions,
        List<String> problems,
        Usage usage) {
      this(data, grounding, omissions, problems, usage, Map.of(), false);
    }
  }

  record Failed(String cause, Usage usage) implements Extraction {}
}
