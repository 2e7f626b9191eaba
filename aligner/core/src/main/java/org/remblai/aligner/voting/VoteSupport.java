package org.remblai.aligner.voting;

/**
 * What stands behind a value. Both shares are of the whole panel, so a voter that failed, or left
 * the record out, counts against it.
 *
 * @param share the weight behind the value, or behind its weakest fragment
 * @param lead its part of the scores of all proposals
 * @param odds what the track record of its pattern multiplied its score by
 */
record VoteSupport(String field, double share, double lead, double odds) {}
