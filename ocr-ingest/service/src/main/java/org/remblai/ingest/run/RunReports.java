package org.remblai.ingest.run;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Listing;
import org.remblai.common.outcome.Expectation;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.task.Task;
import org.remblai.ingest.collection.StoredCollection;
import org.remblai.ingest.protocol.Pace;
import org.remblai.ingest.protocol.PageFailure;
import org.remblai.ingest.protocol.RunRequest;
import org.remblai.ingest.protocol.RunStatus;
import org.remblai.ingest.store.Run;
import org.remblai.ingest.store.Tables;
import org.remblai.service.sql.Sql;

/** Says how far runs have come. */
@ApplicationScoped
class RunReports {
  private final Sql sql;

  RunReports(Tables tables) {
    this.sql = tables.sql();
  }

  @Transactional
  RunStatus status(String id) {
    return status(Run.named(id, LockModeType.NONE));
  }

  @Transactional
  List<RunStatus> statuses(@Nullable String after) {
    Instant since = after == null ? Instant.EPOCH : Run.named(after, LockModeType.NONE).createdAt;
    return Run.<Run>find(
            "(createdAt, id) > (?1, ?2) order by createdAt, id", since, after == null ? "" : after)
        .range(0, Listing.SIZE - 1)
        .list()
        .stream()
        .map(this::status)
        .toList();
  }

  @Transactional
  List<PageFailure> failures(String id, String after) {
    return sql.list(
        "select page, cause from run_page where run = ? and state = 'failed' and page > ? order by page limit ?",
        row -> new PageFailure(row.getString(1), row.getString(2)),
        Run.named(id, LockModeType.NONE).id,
        after,
        Listing.SIZE);
  }

  private RunStatus status(Run run) {
    return sql.list(
            """
            select count(*) filter (where state = 'scored') as scored,
              count(*) filter (where state = 'failed') as failed,
              count(*) filter (where state = 'without_truth') as without_truth,
              count(*) filter (where state = 'learnt') as learnt,
              count(*) filter (where finished_at is null) as waiting,
              count(*) filter (where finished_at > since) as lately,
              extract(epoch from max(finished_at) - max(since)) as seconds
            from run_page, (select busy_since as since from run where id = ?) r where run = ?
            """,
            row -> status(run, row),
            run.id,
            run.id)
        .get(0);
  }

  private static RunStatus status(Run run, ResultSet counts) throws SQLException {
    RunRequest request = run.asked();
    Expectation expected = run.expectation();
    long revision = StoredCollection.named(run.collection, LockModeType.NONE).revision;
    PageCounts pages =
        new PageCounts(
            counts.getLong("scored"),
            counts.getLong("failed"),
            counts.getLong("without_truth"),
            counts.getLong("waiting"),
            expected == null ? 0 : expected.scope().corpus().pages().truthOutside(),
            counts.getLong("learnt"));
    return new RunStatus(
        run.id,
        run.collection,
        Task.fromJson(request.task()).name(),
        request.system(),
        run.state,
        revision,
        run.revision == revision,
        pages,
        Pace.of(counts.getLong("lately"), counts.getDouble("seconds"), pages.waiting()),
        run.waitingFor);
  }
}
