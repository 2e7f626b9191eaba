package org.remblai.ingest.dispatch;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.remblai.assessment.grounding.GroundingScope;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Expectation;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Scope;
import org.remblai.common.task.Task;
import org.remblai.ingest.collection.PageStore;
import org.remblai.ingest.collection.StoredCollection;
import org.remblai.ingest.plan.Plan;
import org.remblai.ingest.plan.WorkState;
import org.remblai.ingest.protocol.RunRequest;
import org.remblai.ingest.protocol.RunState;
import org.remblai.ingest.run.Runs;
import org.remblai.ingest.sampling.Provenances;
import org.remblai.ingest.store.Notices;
import org.remblai.ingest.store.Run;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.store.TruthVersion;
import org.remblai.service.sql.Sql;

/** Brings what a run should have up to date with its collection, touching only what changed. */
@ApplicationScoped
class Planner {
  private final Sql sql;
  private final Notices notices;
  private final Runs runs;
  private final PageStore pages;
  private final Provenances provenances;

  Planner(Tables tables, Runs runs, Provenances provenances, Notices notices, PageStore pages) {
    this.pages = pages;
    this.notices = notices;
    this.provenances = provenances;
    this.sql = tables.sql();
    this.runs = runs;
  }

  @Transactional
  void plan(String id, String collection) {
    long revision = StoredCollection.named(collection, LockModeType.PESSIMISTIC_READ).revision;
    Run run = Run.named(id, LockModeType.PESSIMISTIC_WRITE);
    TruthVersion truth = TruthVersion.inForce(collection).orElse(null);
    if (run.revision == revision || (truth != null && !canScore(run, truth))) {
      return;
    }
    if (!sql.exists("select from run_page where run = ? and state = any(?)", id, WorkState.BUSY)) {
      run.busySince = Instant.now();
    }
    Long truthSet = truth == null ? null : truth.documents.id;
    run.adopt(new AffectedPages(sql, notices, run, revision).replan(truthSet));
    run.revision = revision;
    run.truthSet = truthSet;
    run.plannedAt = Instant.now();
    run.expected = Json.bytes(new Expectation(revision, run.plan().versions(), scope(run, truth)));
    run.announcedAt = null;
  }

  /**
   * Truth that came after the run was opened may not fit its task; the run then pauses to say so.
   */
  private boolean canScore(Run run, TruthVersion truth) {
    try {
      runs.settleInstrument(run, truth);
      return true;
    } catch (BadInputException e) {
      run.state = RunState.PAUSED;
      run.waitingFor = Sql.storable(e.getMessage());
      return false;
    }
  }

  private Scope scope(Run run, @Nullable TruthVersion truth) {
    RunRequest request = run.asked();
    Task task = Task.fromJson(request.task());
    Plan plan = run.plan();
    long outside = truth == null ? 0 : truth.size - plan.withTruth();
    return new Scope(
        task.name(),
        new Scope.Corpus(
                run.collection, plan.corpus(), new PageCounts(0, 0, 0, plan.pages(), outside, 0))
            .readBy(pages.engines(run.collection, run.id)),
        truth == null ? null : provenances.inScope(run, truth),
        run.comparators(),
        run.measuredNow(),
        request.purpose(),
        Json.tree(GroundingScope.of(task)));
  }
}
