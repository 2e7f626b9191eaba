package org.remblai.aligner.voting;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.comparator.TextComparison;
import org.remblai.common.json.Json;
import org.remblai.common.task.Task;

class LongTextVoteTest {
  private static final String TITLE = "Histoire des ponts et des quais de la ville";
  private static final String OTHER = "Traité complet de la culture des asperges";

  @Test
  void nearProposalsTogetherBeatOneThatMoreVotersWrote() {
    Map<String, JsonNode> ballots = new HashMap<>();
    for (String title : List.of(OTHER, OTHER, TITLE, TITLE + "s", "L" + TITLE)) {
      ballots.put(
          "v" + ballots.size(),
          Json.object().put("title", title).put("place", ballots.size() < 3 ? "Metz" : "Mets"));
    }
    ObjectNode task = Json.object().put("name", "cards");
    task.putObject("panel").put("fragments", false);
    Consensus plain = Voting.of(Task.fromJson(task), null).vote(ballots);
    Consensus revised =
        LongTextVote.revise(
            plain, 5, LongTextVote.byClusters(TextComparison.levenshtein(Normalising.DEFAULT)));
    assertThat(plain.data().path("title").asText()).isEqualTo(OTHER);
    assertThat(revised.data()).isEqualTo(Json.object().put("title", TITLE).put("place", "Metz"));
    assertThat(revised.confidence()).containsEntry("/title", 0.2).containsEntry("/place", 0.6);
    assertThat(LongTextVote.revise(plain, 5, none -> OptionalInt.empty())).isEqualTo(plain);
  }
}
