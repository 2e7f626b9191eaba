package org.remblai.aligner.voting;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One count of a page's ballots: the weights that it uses, and what it settles. */
final class VoteCount {
  /** One value of the consensus, and all that was proposed in its place. */
  record Verdict(String pointer, VoteSupport backing, List<Proposal> proposals) {}

  final VoterWeights standing;
  final List<Verdict> verdicts = new ArrayList<>();

  /** The records that too few voters gave, by the pointer of their list. */
  final Map<String, List<Consensus.Alternative>> outvoted = new LinkedHashMap<>();

  VoteCount(VoterWeights standing) {
    this.standing = standing;
  }

  Consensus.Alternative alternative(JsonNode value, BitSet voters) {
    return new Consensus.Alternative(
        value.isMissingNode() ? NullNode.getInstance() : value,
        voters.stream().mapToObj(standing.voters()::get).toList());
  }
}
