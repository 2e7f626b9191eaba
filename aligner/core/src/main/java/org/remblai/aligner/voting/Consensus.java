package org.remblai.aligner.voting;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a panel made of one page. The maps are keyed by JSON Pointer into {@code data}.
 *
 * @param data a null node when every voter failed
 * @param confidence for every compared field, empty and absent ones too
 * @param calibrated whether a confidence is the chance of being right; otherwise it is a raw share
 * @param accept the least confidence that needs no review; null when none is high enough
 * @param alternatives for each value below that, all that was proposed, the best backed first
 * @param outvoted for each list, the records that too few voters gave
 * @param failed the voters that gave nothing
 * @param agreement the mean share of the votes that went to the values chosen. It is one of the
 *     page's signals, and is stored only there
 */
public record Consensus(
    JsonNode data,
    Map<String, Double> confidence,
    boolean calibrated,
    @Nullable Double accept,
    Map<String, List<Alternative>> alternatives,
    Map<String, List<Alternative>> outvoted,
    List<String> failed,
    @JsonIgnore @Nullable Double agreement) {

  /** A value or a record, and the voters that gave it. */
  public record Alternative(JsonNode value, List<String> voters) {}

  static Consensus of(
      AlignedBallots aligned,
      VoterWeights standing,
      @Nullable PlattScaling scaling,
      @Nullable Double accept) {
    VoteCount counting = new VoteCount(standing);
    JsonNode data = aligned.decide(counting);
    Map<String, Double> confidence = new LinkedHashMap<>();
    Map<String, List<Alternative>> alternatives = new LinkedHashMap<>();
    for (VoteCount.Verdict verdict : counting.verdicts) {
      VoteSupport backing = verdict.backing();
      double value =
          scaling == null ? Reliability.rounded(backing.share()) : scaling.apply(backing);
      confidence.put(verdict.pointer(), value);
      if (accept == null || value < accept) {
        double[] weights = standing.weights(backing.field());
        alternatives.put(
            verdict.pointer(),
            verdict.proposals().stream()
                .sorted(Comparator.comparingDouble(p -> -VoterWeights.share(p.voters(), weights)))
                .map(proposal -> counting.alternative(proposal.spelling(), proposal.voters()))
                .toList());
      }
    }
    return new Consensus(
        data,
        confidence,
        scaling != null,
        accept,
        alternatives,
        counting.outvoted,
        aligned.failed(),
        counting.verdicts.isEmpty()
            ? null
            : Reliability.rounded(
                counting.verdicts.stream()
                    .mapToDouble(verdict -> verdict.backing().share())
                    .average()
                    .orElseThrow()));
  }
}
