package org.remblai.aligner.voting;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.ComparedValue;
import org.remblai.aligner.record.ComparedRecord;

/** The vote on one field of one record. */
final class ValueVote implements PendingVote {
  /**
   * How far a text's score comes from the voters that wrote all of it. Words alone would let many
   * texts that each stray elsewhere beat one that several voters wrote to the letter.
   */
  private static final double WHOLE = 0.25;

  private record Candidate(JsonNode spelling, double share, double odds, double score) {}

  private final VotedFields.Box box;
  private final List<Proposal> proposals;
  private final @Nullable FragmentVote division;

  ValueVote(VotedFields form, int field, @Nullable ComparedRecord[] records, boolean cutText) {
    box = form.boxes().get(field);
    proposals = Proposal.of(form, field, records);
    division = Fragments.of(box, proposals, cutText);
  }

  @Override
  public JsonNode decide(VoteCount counting, String pointer) {
    double[] weights = counting.standing.weights(box.name());
    double[] wholes = new double[proposals.size()];
    double cast = 0;
    for (int p = 0; p < wholes.length; p++) {
      wholes[p] = VoterWeights.share(proposals.get(p).voters(), weights);
      cast += wholes[p];
    }
    Candidate best = new Candidate(MissingNode.getInstance(), 0, 1, -1);
    double scores = 0;
    for (Candidate candidate : candidates(counting.standing, wholes, cast)) {
      scores += candidate.score();
      best = candidate.score() > best.score() + VoterWeights.TIE ? candidate : best;
    }
    boolean unrivalled = scores == 0 || is(FragmentVote.Basis.MEMBERS);
    double lead = unrivalled ? best.share() : cast * best.score() / scores;
    VoteSupport backing = new VoteSupport(box.name(), best.share(), lead, best.odds());
    counting.verdicts.add(new VoteCount.Verdict(pointer, backing, proposals));
    return best.spelling();
  }

  private List<Candidate> candidates(VoterWeights standing, double[] wholes, double cast) {
    FragmentVote.Count count = division == null ? null : division.count(wholes);
    ComparedValue joined =
        count == null ? ComparedValue.EMPTY : box.field().comparison().read(count.joined());
    List<Candidate> candidates = new ArrayList<>(wholes.length + 1);
    int proposed = -1;
    for (int p = 0; p < wholes.length; p++) {
      Proposal proposal = proposals.get(p);
      double share = count == null ? wholes[p] : count.shares().get(p);
      candidates.add(
          candidate(standing, proposal.spelling(), proposal.pattern(), wholes[p], share));
      proposed = count != null && box.same(proposal.value(), joined) ? p : proposed;
    }
    if (count == null) {
      return candidates;
    }
    if (is(FragmentVote.Basis.MEMBERS)) {
      JsonNode members = proposed < 0 ? count.joined() : proposals.get(proposed).spelling();
      return List.of(new Candidate(members, Math.min(cast, count.share()), 1, 1));
    }
    // Words that nobody wrote together must each have a majority.
    if (proposed < 0
        && (is(FragmentVote.Basis.DECLARED) || count.share() > cast / 2 + VoterWeights.TIE)) {
      candidates.add(
          candidate(standing, count.joined(), EndingPattern.pattern(joined), 0, count.share()));
    }
    return candidates;
  }

  private Candidate candidate(
      VoterWeights standing, JsonNode spelling, String pattern, double whole, double share) {
    double odds = standing.odds(box.name(), pattern);
    double voices = is(FragmentVote.Basis.WORDS) ? WHOLE * whole + (1 - WHOLE) * share : share;
    return new Candidate(spelling, share, odds, voices * odds);
  }

  private boolean is(FragmentVote.Basis basis) {
    return division != null && division.basis == basis;
  }
}
