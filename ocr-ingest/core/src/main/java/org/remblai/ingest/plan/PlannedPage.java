package org.remblai.ingest.plan;

import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.outcome.Expectation;

/**
 * One page in a run's plan.
 *
 * @param revision the one that its outcome must bear; {@link #NO_OUTCOME} while it is awaited
 * @param input the key of its extraction
 * @param failure why no extraction can be had
 */
public record PlannedPage(
    PageInputs inputs, long revision, String input, @Nullable String failure, WorkState state) {
  public static final long NO_OUTCOME = 0;

  boolean expectsOutcome() {
    return revision != NO_OUTCOME;
  }

  SetDigest version() {
    return expectsOutcome() ? Expectation.version(inputs.page(), revision) : SetDigest.EMPTY;
  }
}
