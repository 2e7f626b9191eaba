package org.remblai.ingest.run;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.interceptor.Interceptor;
import jakarta.persistence.LockModeType;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.assessment.grounding.GroundingScope;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Expectation;
import org.remblai.common.task.Task;
import org.remblai.ingest.collection.StoredCollection;
import org.remblai.ingest.store.Run;
import org.remblai.ingest.store.Tables;
import org.remblai.service.sql.Sql;

/**
 * Has runs scored again that an earlier release measured under other definitions. Their kept
 * extractions go out once more at a new revision, and the ledger gains a new entry for each.
 */
@ApplicationScoped
class OutdatedRuns {
  private final Sql sql;

  OutdatedRuns(Tables tables) {
    this.sql = tables.sql();
  }

  /** It comes before the dispatcher starts, so that no page goes out under an old instrument. */
  void start(@Observes @Priority(Interceptor.Priority.APPLICATION) StartupEvent event) {
    sql.list(
            "select id from run where state in ('OPEN', 'PAUSED') order by id",
            row -> row.getString(1))
        .forEach(id -> QuarkusTransaction.requiringNew().run(() -> renew(id)));
  }

  private void renew(String id) {
    Run run = Run.named(id, LockModeType.NONE);
    // The collection is always locked before its run.
    StoredCollection collection =
        StoredCollection.named(run.collection, LockModeType.PESSIMISTIC_WRITE);
    Run.getEntityManager().refresh(run, LockModeType.PESSIMISTIC_WRITE);
    renew(collection, run);
  }

  /** Does nothing to a run whose definitions are today's. The caller holds both locks. */
  void renew(StoredCollection collection, Run run) {
    JsonNode instrument = run.comparators();
    boolean oldInstrument = instrument != null && Instrument.fromJson(instrument).outdated();
    if (oldInstrument) {
      run.instrument = null;
    }
    if (oldInstrument || hasOldGrounding(run)) {
      sql.update("update run_page set state = 'stale' where run = ?", run.id);
      collection.revise();
      run.plannedAt = null;
    }
  }

  private static boolean hasOldGrounding(Run run) {
    JsonNode announced =
        run.expected == null
            ? null
            : Json.read(run.expected, Expectation.class).scope().grounding();
    return announced != null
        && announced.path("definition").asInt()
            < GroundingScope.of(Task.fromJson(run.asked().task())).definition();
  }
}
