package org.remblai.service.event;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One voter's result for a page, or its failure: exactly one of {@code data} and {@code failure} is
 * there.
 *
 * @param problems what went wrong without failing the page
 * @param model the identity of the model that answered; null for an import
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Ballot(
    @Nullable JsonNode data,
    @Nullable JsonNode grounding,
    List<String> problems,
    @Nullable String failure,
    @Nullable JsonNode model,
    @Nullable JsonNode usage) {

  public Ballot {
    if ((data == null) == (failure == null)) {
      throw new IllegalArgumentException("a ballot holds either data or a failure");
    }
  }

  public static Ballot imported(JsonNode data) {
    return new Ballot(data, null, List.of(), null, null, null);
  }

  public static Ballot failed(String cause) {
    return new Ballot(null, null, List.of(), cause, null, null);
  }
}
