package org.remblai.ingest.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.interceptor.Interceptor;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.stream.Stream;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.set.Shapes;
import org.remblai.assessment.grounding.GroundingScope;
import org.remblai.common.document.Document;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Expectation;
import org.remblai.common.task.Task;
import org.remblai.ingest.collection.StoredCollection;
import org.remblai.ingest.plan.WorkState;
import org.remblai.ingest.store.Run;
import org.remblai.ingest.store.StoredSet;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.store.TruthVersion;
import org.remblai.ingest.truth.DocumentStore;
import org.remblai.service.sql.Sql;

/**
 * Settles a run's instrument, and has the run scored again when that must change: under a later
 * release's definitions, or for fields that later truth brings. Its kept extractions then go out
 * once more at a new revision, and the ledger gains an entry.
 */
@ApplicationScoped
class RunInstruments {
  private final Sql sql;
  private final DocumentStore documents;

  RunInstruments(Tables tables, DocumentStore documents) {
    this.documents = documents;
    this.sql = tables.sql();
  }

  /** It comes before the dispatcher starts, so that no page goes out under an old instrument. */
  void start(@Observes @Priority(Interceptor.Priority.APPLICATION) StartupEvent event) {
    sql.list("select id from run where state in ('OPEN', 'PAUSED') order by id", String.class)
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
      markStale(run);
      collection.revise();
      run.plannedAt = null;
    }
  }

  Instrument infer(Run run, TruthVersion truth) {
    return Instrument.resolve(
        Task.fromJson(run.asked().task()),
        data(truth.documents).iterator(),
        reader ->
            Stream.ofNullable(run.importSet)
                .flatMap(id -> data(StoredSet.findById(id)))
                .forEach(reader));
  }

  /** Only the documents that changed are asked first, as the whole truth may be long. */
  void takeInNewFields(Run run, TruthVersion truth) {
    Instrument settled = Instrument.fromJson(requireNonNull(run.comparators()));
    List<JsonNode> changed =
        sql.list(
            "select (select json from content c where c.digest = d.digest) from document d where set_id = ? and revision > ? limit ?",
            JsonNode.class,
            truth.documents.id,
            run.revision,
            Shapes.PAGES);
    if (!settled.wouldWiden(Task.fromJson(run.asked().task()), changed)) {
      return;
    }
    Instrument wider = infer(run, truth);
    if (!settled.covers(wider)) {
      run.instrument = Json.bytes(wider.toJson());
      markStale(run);
    }
  }

  private Stream<JsonNode> data(StoredSet set) {
    return documents.documents(set).map(Document::data);
  }

  private void markStale(Run run) {
    sql.update("update run_page set state = ? where run = ?", WorkState.STALE, run.id);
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
