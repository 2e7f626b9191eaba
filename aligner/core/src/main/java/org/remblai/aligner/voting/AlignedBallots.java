package org.remblai.aligner.voting;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.record.ComparedRecord;
import org.remblai.aligner.record.RecordComparison;
import org.remblai.common.failure.BadInputException;

/** The ballots of one page, lined up and ready to be counted under any weights. */
final class AlignedBallots {
  private final VotedDocument layout;
  private final @Nullable JsonNode[] documents;
  private final List<String> failed = new ArrayList<>();
  private final PendingVote contest;

  /** A voter has failed if it has no ballot, or one that is neither an object nor a list. */
  AlignedBallots(
      VotedDocument layout, List<String> voters, Map<String, @Nullable JsonNode> ballots) {
    this.layout = layout;
    documents = new JsonNode[voters.size()];
    RecordComparison reader = layout.form.reader();
    List<List<ComparedRecord>> lists = new ArrayList<>();
    BitSet cast = new BitSet();
    int objectsOverLists = 0;
    for (int voter = 0; voter < documents.length; voter++) {
      JsonNode ballot = ballots.get(voters.get(voter));
      List<ComparedRecord> records = ballot == null ? null : read(layout, reader, ballot);
      lists.add(records == null ? List.of() : records);
      if (ballot == null || records == null) {
        failed.add(voters.get(voter));
      } else {
        documents[voter] = ballot;
        cast.set(voter);
        JsonNode held = layout.records(ballot);
        objectsOverLists += held.isObject() ? 1 : held.isArray() ? -1 : 0;
      }
    }
    if (objectsOverLists > 0 || (cast.isEmpty() && layout.pointer.isEmpty())) {
      @Nullable ComparedRecord[] only = new ComparedRecord[documents.length];
      Arrays.setAll(only, voter -> lists.get(voter).isEmpty() ? null : lists.get(voter).get(0));
      contest = new RecordVote(layout.form, only, layout.cutText);
    } else {
      contest = new ListVote(layout.form, null, lists, cast, layout.cutText);
    }
  }

  List<String> failed() {
    return List.copyOf(failed);
  }

  /** The consensus, which is a null node when every voter failed. */
  JsonNode decide(VoteCount counting) {
    JsonNode[] records = {contest.decide(counting, layout.pointer)};
    JsonNode data = layout.outline.fill(records, documents, counting.standing.weights());
    return failed.size() == documents.length || data.isMissingNode()
        ? NullNode.getInstance()
        : data;
  }

  private static @Nullable List<ComparedRecord> read(
      VotedDocument layout, RecordComparison reader, JsonNode ballot) {
    try {
      return ballot.isContainerNode() ? reader.read(layout.records(ballot)) : null;
    } catch (BadInputException pastTheLimits) {
      return null;
    }
  }
}
