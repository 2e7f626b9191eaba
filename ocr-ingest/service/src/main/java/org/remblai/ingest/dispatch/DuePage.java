package org.remblai.ingest.dispatch;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.ingest.plan.PageInputs;
import org.remblai.ingest.store.Contents;
import org.remblai.ingest.store.Run;
import org.remblai.service.sql.Sql;

/**
 * A page that has yet to be sent, or whose outcome is overdue.
 *
 * @param failure why no extraction can be had
 * @param kept whether a model's answer for these inputs is in the store
 * @param bytes the weight of its content
 */
record DuePage(
    PageInputs inputs,
    long revision,
    String input,
    @Nullable String failure,
    boolean kept,
    boolean needsModel,
    boolean overdue,
    long bytes) {

  /** The overdue pages of a run, then the first of those that wait. */
  static List<DuePage> of(Sql sql, Run run) {
    boolean asks = run.asksModels();
    return sql.list(
        """
        select page, content, next, truth, imported, set_apart, revision, input, failure, state <> 'waiting' as overdue,
          (select true from extraction e where e.input = w.input) as kept,
          (select sum(octet_length(json)) from content where digest in (content, next, truth, imported)) as bytes
        from ((select * from run_page where run = ? and state in ('requested', 'sent') and due_at < now() limit ?)
          union all
          (select * from run_page where run = ? and state = 'waiting' order by sort_key limit ?)) w
        """,
        row ->
            new DuePage(
                Replanning.inputs(row.getString("page"), row, 2),
                row.getLong("revision"),
                row.getString("input"),
                row.getString("failure"),
                row.getBoolean("kept"),
                asks && !row.getBoolean("kept") && row.getString("failure") == null,
                row.getBoolean("overdue"),
                row.getLong("bytes")),
        run.id,
        Contents.BATCH_ITEMS,
        run.id,
        Contents.BATCH_ITEMS);
  }

  Stream<String> digests() {
    return Stream.of(inputs.content(), inputs.next(), inputs.truth()).filter(Objects::nonNull);
  }
}
