package org.remblai.aligner.voting;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * Something to vote on, with the ballots already lined up. Lining up needs no weights, so
 * cross-validation does it once and counts many times.
 */
sealed interface PendingVote permits ValueVote, RecordVote, ListVote {
  /** The consensus for this place. Each value that it settles is noted in {@code counting}. */
  JsonNode decide(VoteCount counting, String pointer);
}
