package org.remblai.aligner.outcome;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.voting.Consensus;
import org.remblai.aligner.voting.Voting;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Ballot;

/**
 * What a system says of a page: its one ballot, or the consensus of its panel.
 *
 * @param data null when it failed
 * @param learnt whether a voter or the calibration had learnt from the page
 * @param remarks what the views show beside the data, such as its confidence
 */
record Prediction(
    @Nullable JsonNode data,
    @Nullable String failure,
    @Nullable JsonNode grounding,
    boolean learnt,
    ObjectNode remarks) {

  static Prediction of(Ballot ballot) {
    JsonNode data = given(ballot);
    ObjectNode remarks = Json.object().set("problems", Json.tree(ballot.problems()));
    if (ballot.confidence() != null) {
      remarks.set("confidence", ballot.confidence());
    }
    return new Prediction(
        data, data == null ? cause(ballot) : null, ballot.grounding(), ballot.learnt(), remarks);
  }

  static Prediction of(List<Ballot> ballots, Voting voting, boolean fittedOnIt) {
    Map<String, @Nullable JsonNode> cast = new TreeMap<>();
    SortedSet<String> problems = new TreeSet<>();
    for (Ballot ballot : ballots) {
      cast.put(requireNonNull(ballot.voter()), given(ballot));
      (given(ballot) == null ? List.of("failed: " + cause(ballot)) : ballot.problems())
          .forEach(problem -> problems.add("voter " + ballot.voter() + ": " + problem));
    }
    boolean learnt = fittedOnIt || ballots.stream().anyMatch(Ballot::learnt);
    Consensus consensus = voting.vote(cast);
    ObjectNode remarks = ((ObjectNode) Json.tree(consensus)).without("data");
    remarks.set("problems", Json.tree(problems));
    return consensus.data().isNull()
        ? new Prediction(
            null, "no voter gave a result (" + problems.first() + ")", null, learnt, remarks)
        : new Prediction(consensus.data(), null, null, learnt, remarks);
  }

  /** The same page, once its data has proved unusable. */
  Prediction failing(String cause) {
    return new Prediction(null, cause, null, learnt, remarks.deepCopy().retain("problems"));
  }

  private static @Nullable JsonNode given(Ballot ballot) {
    JsonNode data = ballot.data();
    return data == null || data.isNull() ? null : data;
  }

  private static String cause(Ballot ballot) {
    return Objects.requireNonNullElse(ballot.failure(), "its prediction is null");
  }
}
