package org.remblai.ingest.protocol;

import org.jspecify.annotations.Nullable;
import org.remblai.common.scope.PageCounts;

/**
 * How far a run has come.
 *
 * @param revision that of its collection now; the run's next entry will have it, or a later one
 * @param planned whether {@code pages} already reflects that revision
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
    @Nullable Pace pace,
    @Nullable String waitingFor) {

  public long ended() {
    return pages.scored() + pages.failed() + pages.withoutTruth() + pages.learnt();
  }

  public long total() {
    return ended() + pages.waiting();
  }
}
