package org.remblai.extractor.tagger.training;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * How much of the truth was found in the OCR.
 *
 * @param pages those that are learnt from
 * @param foreign the pages left out because their truth is not theirs
 */
public record Placement(
    int pages,
    int records,
    Map<String, Share> fields,
    List<Unplaced> unplaced,
    List<String> foreign) {
  public record Share(int placed, int values) {}

  public record Unplaced(String page, String pointer, JsonNode value) {}

  @JsonProperty
  public Share total() {
    return new Share(
        fields.values().stream().mapToInt(Share::placed).sum(),
        fields.values().stream().mapToInt(Share::values).sum());
  }
}
