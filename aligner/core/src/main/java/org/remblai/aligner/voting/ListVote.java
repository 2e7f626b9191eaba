package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.common.json.Json;

/** The vote on which records exist. One stays unless more weight left it out than gave it. */
final class ListVote implements PendingVote {
  /** A record's fields are lined up only if it is ever kept: most invented records never are. */
  private static final class Nominee {
    final @Nullable ComparedRecord[] versions;
    final BitSet voters = new BitSet();
    private @Nullable RecordVote contest;

    Nominee(@Nullable ComparedRecord[] versions) {
      this.versions = versions;
      for (int voter = 0; voter < versions.length; voter++) {
        voters.set(voter, versions[voter] != null);
      }
    }

    synchronized RecordVote contest(VotedFields form, boolean cutText) {
      if (contest == null) {
        contest = new RecordVote(form, versions, cutText);
      }
      return contest;
    }
  }

  private final VotedFields form;
  private final @Nullable String field;
  private final BitSet cast;
  private final boolean cutText;
  private final List<Nominee> nominees;

  /**
   * Lines up the list of each voter.
   *
   * @param field that which holds the list; null for the page's own records
   * @param cast the voters that have a say
   */
  ListVote(
      VotedFields form,
      @Nullable String field,
      List<List<ComparedRecord>> lists,
      BitSet cast,
      boolean cutText) {
    this.form = form;
    this.field = field;
    this.cast = cast;
    this.cutText = cutText;
    nominees =
        Clusters.of(form.likeness(), lists).stream().map(c -> new Nominee(c.members)).toList();
  }

  @Override
  public JsonNode decide(VoteCount counting, String pointer) {
    double[] weights = counting.standing.weights();
    double all = VoterWeights.share(cast, weights);
    ArrayNode kept = Json.MAPPER.createArrayNode();
    List<Consensus.Alternative> outvoted = new ArrayList<>();
    double strongestLoser = 0;
    for (Nominee nominee : nominees) {
      double share = VoterWeights.share(nominee.voters, weights);
      if (share >= all / 2 - VoterWeights.TIE) {
        JsonNode record =
            nominee.contest(form, cutText).decide(counting, pointer + "/" + kept.size());
        kept.add(record.isMissingNode() ? NullNode.getInstance() : record);
      } else {
        ComparedRecord version = requireNonNull(nominee.versions[nominee.voters.nextSetBit(0)]);
        outvoted.add(counting.alternative(version.source(), nominee.voters));
        strongestLoser = Math.max(strongestLoser, share);
      }
    }
    if (!outvoted.isEmpty()) {
      counting.outvoted.put(pointer, outvoted);
    }
    if (field != null && kept.isEmpty()) {
      double share = all - strongestLoser;
      counting.verdicts.add(
          new VoteCount.Verdict(pointer, new VoteSupport(field, share, share, 1), List.of()));
    }
    return kept;
  }
}
