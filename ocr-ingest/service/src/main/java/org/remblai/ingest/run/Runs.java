package org.remblai.ingest.run;

import static java.util.Objects.requireNonNull;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.set.Shapes;
import org.remblai.assessment.grounding.Grounder;
import org.remblai.common.digest.Sha256;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.scope.Scope;
import org.remblai.common.task.Task;
import org.remblai.ingest.collection.StoredCollection;
import org.remblai.ingest.plan.Plan;
import org.remblai.ingest.plan.RecordsPlace;
import org.remblai.ingest.plan.WorkState;
import org.remblai.ingest.protocol.RunRequest;
import org.remblai.ingest.protocol.RunState;
import org.remblai.ingest.store.Contents;
import org.remblai.ingest.store.Notices;
import org.remblai.ingest.store.Run;
import org.remblai.ingest.store.StoredSet;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.store.TruthVersion;
import org.remblai.ingest.stream.Streams;
import org.remblai.ingest.truth.DocumentStore;
import org.remblai.service.sql.Sql;

/** Opens, pauses, resumes and cancels runs. */
@ApplicationScoped
public class Runs {
  private final Sql sql;
  private final DocumentStore documents;
  private final RunInstruments instruments;
  private final Streams streams;
  private final Notices notices;

  Runs(
      Tables tables,
      RunInstruments instruments,
      DocumentStore documents,
      Streams streams,
      Notices notices) {
    this.streams = streams;
    this.notices = notices;
    this.sql = tables.sql();
    this.documents = documents;
    this.instruments = instruments;
  }

  /** Opens the run that the request names. If it exists, its failed pages are tried again. */
  @Transactional
  String open(RunRequest request) {
    Task task = Task.fromJson(request.task());
    Instrument.check(task.compare());
    Grounder.of(task);
    StoredCollection collection =
        request.stream()
            ? StoredCollection.lockOrCreate(request.collection())
            : StoredCollection.named(request.collection(), LockModeType.PESSIMISTIC_WRITE);
    byte[] asked = Contents.bounded("the task", Json.bytes(request));
    Scope.MeasuredSystem system = Systems.of(request, task);
    StoredSet stream = request.stream() ? streams.of(collection, request.system()) : null;
    String id =
        stream == null
            ? id(request, system)
            : following(request, stream).orElseGet(() -> id(request, stream.id));
    Run run =
        Run.<Run>findByIdOptional(id, LockModeType.PESSIMISTIC_WRITE)
            .orElseGet(() -> create(id, asked, task, system));
    if (stream != null) {
      run.importSet = stream.id;
      run.streams = true;
    } else if (run.streams && !run.state.live()) {
      returnToImport(collection, run);
    }
    instruments.renew(collection, run);
    TruthVersion.inForce(collection.name).ifPresent(truth -> settleInstrument(run, truth));
    retry(collection, run);
    move(run, RunState.OPEN);
    replaceEarlier(run, request);
    return id;
  }

  private static String id(RunRequest request, Object system) {
    return Sha256.ofJson(List.of(request, system)).substring(0, 12);
  }

  /** The run that already does this with the stream. It may have begun with an import. */
  private static Optional<String> following(RunRequest request, StoredSet stream) {
    return Run.live(request.collection()).stream()
        .filter(run -> Objects.equals(run.importSet, stream.id))
        .filter(run -> terms(run.asked()).equals(terms(request)))
        .map(run -> run.id)
        .findFirst();
  }

  private static String terms(RunRequest request) {
    return Sha256.ofJson(Arrays.asList(request.task(), request.purpose(), request.limit()));
  }

  /** An ended run that is asked for anew measures its import, without what was appended to it. */
  private void returnToImport(StoredCollection collection, Run run) {
    run.importSet = StoredSet.imported(requireNonNull(run.asked().imported())).id;
    run.streams = false;
    sql.update("update run_page set state = ? where run = ?", WorkState.STALE, run.id);
    collection.revise();
  }

  /** Pauses a run that cannot go on, with the cause. */
  @Transactional
  public void pause(String id, String cause) {
    Run run = Run.named(id, LockModeType.PESSIMISTIC_WRITE);
    if (run.state.live()) {
      run.state = RunState.PAUSED;
      run.waitingFor = Sql.storable(cause);
    }
  }

  /** Has the failed pages of a run tried again, and says how many they are. */
  @Transactional
  int retry(String id) {
    Run run = Run.named(id, LockModeType.NONE);
    // The collection is always locked before its run.
    StoredCollection collection =
        StoredCollection.named(run.collection, LockModeType.PESSIMISTIC_WRITE);
    Run.getEntityManager().refresh(run, LockModeType.PESSIMISTIC_WRITE);
    requireLive(run);
    return retry(collection, run);
  }

  private int retry(StoredCollection collection, Run run) {
    int pages =
        sql.update(
            "update run_page set state = ? where run = ? and state = ?",
            WorkState.STALE,
            run.id,
            WorkState.FAILED);
    if (pages > 0) {
      collection.revise();
    }
    run.plannedAt = null;
    return pages;
  }

  /** Sends every page's extraction out again, for a register that has lost outcomes. */
  @Transactional
  void resend(String id) {
    Run run = Run.named(id, LockModeType.PESSIMISTIC_WRITE);
    requireLive(run);
    sql.update(
        "update run_page set state = ?, attempts = 0, finished_at = null where run = ? and state <> all(?)",
        WorkState.WAITING,
        id,
        List.of(WorkState.STALE, WorkState.AWAITED, WorkState.WAITING));
    notices.repeat();
    run.busySince = Instant.now();
    run.announcedAt = null;
  }

  @Transactional
  void change(String id, RunState state) {
    Run run = Run.named(id, LockModeType.PESSIMISTIC_WRITE);
    if (run.state != state) {
      requireLive(run);
    }
    move(run, state);
  }

  private static void requireLive(Run run) {
    if (!run.state.live()) {
      throw new BadInputException(
          "run " + run.id + " was " + run.state + "; ask for it again with `remblai run`");
    }
  }

  /**
   * Infers what the task leaves open from the first truth that the run sees, and keeps to it until
   * some truth brings new fields. Truth of another shape is refused.
   */
  public void settleInstrument(Run run, TruthVersion truth) {
    if (run.instrument == null) {
      run.instrument = Json.bytes(instruments.infer(run, truth).toJson());
    } else if (run.revision < truth.revision) {
      RecordsPlace place = run.recordsPlace().orElseThrow();
      documents
          .documents(truth.documents)
          .limit(Shapes.PAGES)
          .flatMap(document -> place.objection(document).stream())
          .findFirst()
          .ifPresent(
              objection -> {
                throw new BadInputException(
                    objection + "; give the truth that shape, or use another collection");
              });
      instruments.takeInNewFields(run, truth);
    }
  }

  private static void move(Run run, RunState state) {
    if (run.state != state) {
      run.state = state;
      run.busySince = Instant.now();
    }
    run.waitingFor = null;
  }

  /**
   * Left open, an earlier version of the system would go on adding entries after those of the new
   * one. A trial on a few pages does not stop a whole run, though.
   */
  private static void replaceEarlier(Run run, RunRequest request) {
    Run.<Run>find("series = ?1 and id <> ?2 order by id", run.series, run.id)
        .withLock(LockModeType.PESSIMISTIC_WRITE)
        .list()
        .stream()
        .filter(
            other ->
                other.state.live() && (request.limit() == null || other.asked().limit() != null))
        .forEach(other -> move(other, RunState.REPLACED));
  }

  private static Run create(String id, byte[] asked, Task task, Scope.MeasuredSystem system) {
    Run run = new Run();
    run.id = id;
    run.request = asked;
    RunRequest request = run.asked();
    String imported = request.imported();
    run.collection = request.collection();
    run.series =
        Sha256.ofJson(
            List.of(
                run.collection,
                task.name(),
                task.compare().json(),
                request.system(),
                request.purpose()));
    run.system = Json.bytes(system);
    run.importSet = imported == null ? null : StoredSet.imported(imported).id;
    run.state = RunState.OPEN;
    run.createdAt = Instant.now();
    run.busySince = run.createdAt;
    run.adopt(Plan.EMPTY);
    run.persist();
    return run;
  }
}
