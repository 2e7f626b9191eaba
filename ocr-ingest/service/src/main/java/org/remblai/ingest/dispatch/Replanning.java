package org.remblai.ingest.dispatch;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.task.Task;
import org.remblai.ingest.plan.PageInputs;
import org.remblai.ingest.plan.Plan;
import org.remblai.ingest.protocol.RunRequest;
import org.remblai.ingest.store.Contents;
import org.remblai.ingest.store.Run;
import org.remblai.service.sql.Sql;

/** One pass over the pages of a run that a change to its collection may have touched. */
final class Replanning {
  /**
   * Changed pages, the pages before them, those whose truth changed, those drawn for learning, and
   * those to be tried again.
   */
  private static final String AFFECTED =
      """
      with given as not materialized (
        select ?::text as run, ?::text as collection, ?::bigint as seen, ?::boolean as continues,
          ?::bigint as old_truth, ?::bigint as truth, ?::bigint as imported),
      changed as (
        select id, sort_key from page p, given g where p.collection = g.collection and revision > seen),
      affected as (
        select id from changed
        union
        select p.id from changed c, page p, given g where p.collection = g.collection and next_id = c.id
        union
        select (select id from page p
                where p.collection = g.collection and (p.sort_key, p.id) < (c.sort_key, c.id)
                order by p.sort_key desc, p.id desc limit 1)
        from changed c, given g where continues
        union
        select page from document, given
        where set_id in (old_truth, truth) and old_truth is distinct from truth
        group by page, digest having count(*) = 1
        union
        select page from sampled_page s, given g
        where s.collection = g.collection and use = 'learning' and s.revision > seen
        union
        select page from run_page w, given g where w.run = g.run and state = 'stale')
      select p.id, p.sort_key, p.refusal, p.digest,
        case when p.next_id is not null
          then (select digest from page n where n.collection = g.collection and n.id = p.next_id)
        when continues
          then (select digest from page n
                where n.collection = g.collection and (n.sort_key, n.id) > (p.sort_key, p.id)
                order by n.sort_key, n.id limit 1) end,
        (select digest from document where set_id = g.truth and page = p.id),
        (select digest from document where set_id = g.imported and page = p.id),
        exists (select from sampled_page where collection = g.collection and page = p.id and use = 'learning'),
        w.content, w.next, w.truth, w.imported, w.set_apart, w.revision, w.state
      from given g cross join affected a
        -- "offset 0" keeps these as index lookups, which stale statistics would otherwise undo.
        cross join lateral (select * from page where collection = g.collection and id = a.id offset 0) p
        left join lateral (select * from run_page where run = g.run and page = a.id offset 0) w on true
      order by p.sort_key, p.id
      """;

  /** A request under way for the same input stays under way, and a model's failure stands. */
  private static final String WRITE =
      """
      insert into run_page as w
        (run, revision, state, page, sort_key, content, next, truth, imported, set_apart, input, failure)
      select ?, ?, 'waiting', * from unnest(
        ?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::text[], ?::boolean[], ?::text[], ?::text[])
      on conflict (run, page) do update set
        revision = excluded.revision, content = excluded.content, next = excluded.next,
        truth = excluded.truth, imported = excluded.imported, set_apart = excluded.set_apart,
        input = excluded.input,
        state = case when w.state = 'requested' and w.input = excluded.input then w.state else 'waiting' end,
        failure = case when w.state <> 'stale' and w.input = excluded.input then w.failure else excluded.failure end,
        cause = null, attempts = 0, finished_at = null
      """;

  /**
   * A page as the collection has it now, and as the run had it.
   *
   * @param held null when it is new to the run
   */
  private record Candidate(
      PageInputs wanted,
      String sortKey,
      @Nullable String refusal,
      @Nullable PageInputs held,
      long heldAt,
      boolean stale) {}

  private final Sql sql;
  private final Run run;
  private final RunRequest request;
  private final String extractor;
  private final long revision;
  private final List<Candidate> batch = new ArrayList<>();
  private Plan plan;

  Replanning(Sql sql, Run run, long revision) {
    this.sql = sql;
    this.run = run;
    this.request = run.asked();
    this.extractor = run.extractor();
    this.revision = revision;
    this.plan = run.plan();
  }

  /** Marks as waiting each page whose inputs differ under this truth, and gives the new plan. */
  Plan apply(@Nullable Long truthSet) {
    boolean continues = Task.fromJson(request.task()).continues();
    sql.forEach(
        AFFECTED,
        Replanning::candidate,
        this::consider,
        run.id,
        run.collection,
        run.revision,
        continues,
        run.truthSet,
        truthSet,
        run.importSet);
    write();
    return plan;
  }

  private void consider(Candidate page) {
    PageInputs held = page.held();
    Integer limit = request.limit();
    if (held == null
        ? limit != null && plan.pages() >= limit
        : held.equals(page.wanted()) && !page.stale()) {
      return;
    }
    plan = (held == null ? plan : plan.without(held, page.heldAt())).with(page.wanted(), revision);
    batch.add(page);
    if (batch.size() >= Contents.BATCH_ITEMS) {
      write();
    }
  }

  private void write() {
    sql.update(
        WRITE,
        run.id,
        revision,
        Sql.texts(batch, page -> page.wanted().page()),
        Sql.texts(batch, Candidate::sortKey),
        Sql.texts(batch, page -> page.wanted().content()),
        Sql.texts(batch, page -> page.wanted().next()),
        Sql.texts(batch, page -> page.wanted().truth()),
        Sql.texts(batch, page -> page.wanted().imported()),
        Sql.texts(batch, page -> Boolean.toString(page.wanted().setApart())),
        Sql.texts(batch, page -> page.wanted().extractionKey(extractor)),
        Sql.texts(batch, this::failure));
    batch.clear();
  }

  private @Nullable String failure(Candidate page) {
    boolean unpredicted = run.importSet != null && page.wanted().imported() == null;
    return page.refusal() == null && unpredicted ? Imports.ABSENT : page.refusal();
  }

  private static Candidate candidate(ResultSet row) throws SQLException {
    String page = row.getString("id");
    String state = row.getString("state");
    return new Candidate(
        inputs(page, row, 4),
        row.getString("sort_key"),
        row.getString("refusal"),
        state == null ? null : inputs(page, row, 9),
        row.getLong("revision"),
        "stale".equals(state));
  }

  /** Reads the columns from {@code first} on, in the order of {@link PageInputs}. */
  static PageInputs inputs(String page, ResultSet row, int first) throws SQLException {
    return new PageInputs(
        page,
        row.getString(first),
        row.getString(first + 1),
        row.getString(first + 2),
        row.getString(first + 3),
        row.getBoolean(first + 4));
  }
}
