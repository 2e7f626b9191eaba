package org.remblai.ingest.protocol;

import org.jspecify.annotations.Nullable;
import org.remblai.common.scope.PageCounts;

/**
 * How far a run has come.
 *
 * @param revision that of its collection now; the run's next entry will have it, or a later one
 * @param planned whether {@code pages} already reflects that revision
 * @param awaited those of the waiting pages whose prediction or text has not been sent yet
 * @param pace null while no page has ended
 * @param waitingFor what holds it up, such as a model that does not answer
 */
public record RunStatus(
    String id,
    String collection,
    String task,
    String system,
    RunState state,
    long revision,
    boolean planned,
    PageCounts pages,
    long awaited,
    @Nullable Pace pace,
    @Nullable String waitingFor) {

  public long ended() {
    return pages.scored() + pages.failed() + pages.withoutTruth() + pages.learnt();
  }

  /** How many pages the services have yet to work on. */
  public long inProgress() {
    return pages.waiting() - awaited;
  }

  public long total() {
    return ended() + pages.waiting();
  }
}
