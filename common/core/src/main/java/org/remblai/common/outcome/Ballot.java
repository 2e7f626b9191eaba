package org.remblai.common.outcome;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One voter's result for a page, or its failure: exactly one of {@code data} and {@code failure} is
 * there.
 *
 * @param voter its name in a panel; null where the system is one model or one import
 * @param confidence the probability that each value is right, by JSON Pointer, where the voter
 *     gives one
 * @param learnt whether the voter had learnt from this page
 * @param problems what went wrong without failing the page
 * @param model the identity of the model that answered; null for an import
 * @param calibrated present when its confidences are
 * @param meta what an imported line says of its page
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Ballot(
    @Nullable String voter,
    @Nullable JsonNode data,
    @Nullable JsonNode grounding,
    @Nullable JsonNode confidence,
    boolean learnt,
    List<String> problems,
    @Nullable String failure,
    @Nullable JsonNode model,
    @Nullable JsonNode usage,
    @Nullable JsonNode meta,
    @Nullable Calibrated calibrated,
    @JsonInclude(value = JsonInclude.Include.CUSTOM, valueFilter = NoHeadings.class)
        Headings headings) {

  /** Keeps empty headings out of the JSON. */
  @SuppressWarnings("EqualsHashCode") // Jackson's filters use equals alone
  static final class NoHeadings {
    @Override
    public boolean equals(@Nullable Object other) {
      return Headings.NONE.equals(other);
    }
  }

  public Ballot {
    headings = Objects.requireNonNullElse(headings, Headings.NONE);
    if ((data == null) == (failure == null)) {
      throw new IllegalArgumentException("a ballot holds either data or a failure");
    }
  }

  public Ballot(
      @Nullable String voter,
      @Nullable JsonNode data,
      @Nullable JsonNode grounding,
      @Nullable JsonNode confidence,
      boolean learnt,
      List<String> problems,
      @Nullable String failure,
      @Nullable JsonNode model,
      @Nullable JsonNode usage) {
    this(
        voter,
        data,
        grounding,
        confidence,
        learnt,
        problems,
        failure,
        model,
        usage,
        null,
        null,
        Headings.NONE);
  }

  public static Ballot imported(JsonNode data, @Nullable JsonNode confidence, boolean learnt) {
    return new Ballot(null, data, null, confidence, learnt, List.of(), null, null, null);
  }

  public static Ballot failed(String cause) {
    return failed(cause, null, null);
  }

  public static Ballot failed(String cause, @Nullable JsonNode model, @Nullable JsonNode usage) {
    return new Ballot(null, null, null, null, false, List.of(), cause, model, usage);
  }

  public Ballot castBy(String name) {
    return new Ballot(
        name,
        data,
        grounding,
        confidence,
        learnt,
        problems,
        failure,
        model,
        usage,
        meta,
        calibrated,
        headings);
  }
}
