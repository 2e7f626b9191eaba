package org.remblai.register.reviews;

import static java.util.Objects.requireNonNull;

import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.voting.Consensus;
import org.remblai.assessment.report.PageReport;
import org.remblai.common.json.Json;
import org.remblai.common.scope.Scope;
import org.remblai.register.review.DoubtfulValue;
import org.remblai.register.review.PageDecisions;
import org.remblai.register.review.ReviewProgress;
import org.remblai.register.review.Stage;
import org.remblai.service.sql.Sql;

/** The overlays, and the queue that follows from them and the outcomes. */
@Singleton
class ReviewStore {
  /** The nth open doubt of a page, from 0. */
  record Place(String page, int nth) {}

  private record Row(
      String page,
      String prediction,
      @Nullable String accept,
      long rated,
      long doubts,
      String open,
      Stage stage) {}

  private final Sql sql;

  ReviewStore(@DataSource("register") AgroalDataSource source) {
    this.sql = new Sql(source);
  }

  /** Until the transaction ends, no other changes the run's queue. */
  void lock(String run) {
    sql.list(
        "select pg_advisory_xact_lock(hashtext('review'), hashtext(?))",
        row -> true,
        Sql.storable(run));
  }

  /** The decisions on the present predictions of these pages, given their reports. */
  Map<String, PageDecisions> overlays(String run, Map<String, PageReport> pages) {
    Map<String, PageDecisions> overlays = new HashMap<>();
    pages.forEach((page, report) -> overlays.put(page, PageDecisions.on(report.data())));
    sql.forEach(
        """
        select page, overlay from review_overlay join unnest(?::text[], ?::text[]) given (page, prediction) using (page, prediction)
        where run = ?
        """,
        row -> Map.entry(row.getString(1), Json.read(row.getBytes(2), PageDecisions.class)),
        stored -> overlays.put(stored.getKey(), stored.getValue()),
        Sql.texts(overlays.keySet(), page -> page),
        Sql.texts(overlays.values(), PageDecisions::prediction),
        Sql.storable(run));
    return overlays;
  }

  /** The decisions on the present prediction of each page that has any. */
  Map<String, PageDecisions> overlays(String run) {
    Map<String, PageDecisions> overlays = new HashMap<>();
    sql.forEach(
        "select page, overlay from review_overlay join review_page using (run, page, prediction) where run = ?",
        row -> Map.entry(row.getString(1), Json.read(row.getBytes(2), PageDecisions.class)),
        stored -> overlays.put(stored.getKey(), stored.getValue()),
        Sql.storable(run));
    return overlays;
  }

  void save(String run, String page, PageDecisions overlay) {
    sql.update(
        "insert into review_overlay values (?, ?, ?, ?) on conflict (run, page, prediction) do update set overlay = excluded.overlay",
        run,
        page,
        overlay.prediction(),
        Json.bytes(overlay));
  }

  /** Brings the queue in line with these pages' reports and their overlays. */
  void refresh(String run, Map<String, PageReport> pages) {
    Map<String, PageDecisions> overlays = overlays(run, pages);
    List<Row> rows = new ArrayList<>();
    pages.forEach(
        (page, report) -> rows.add(row(page, report, requireNonNull(overlays.get(page)))));
    sql.update(
        """
        insert into review_page (run, page, prediction, accept, rated, doubts, open, stage)
        select ?, page, prediction, accept::float8, rated, doubts, open::float8[], stage
        from unnest(?::text[], ?::text[], ?::text[], ?::bigint[], ?::bigint[], ?::text[], ?::text[])
          given (page, prediction, accept, rated, doubts, open, stage)
        on conflict (run, page) do update set (prediction, accept, rated, doubts, open, stage) =
          (excluded.prediction, excluded.accept, excluded.rated, excluded.doubts, excluded.open, excluded.stage)
        """,
        run,
        Sql.texts(rows, Row::page),
        Sql.texts(rows, Row::prediction),
        Sql.texts(rows, Row::accept),
        Sql.numbers(rows, Row::rated),
        Sql.numbers(rows, Row::doubts),
        Sql.texts(rows, Row::open),
        Sql.texts(rows, row -> row.stage().name()));
  }

  void drop(String run, List<String> pages) {
    sql.update(
        "delete from review_page where run = ? and page = any (?)",
        run,
        Sql.texts(pages, page -> page));
  }

  /** A stretch of the queue. Its first n doubts lie on the n pages whose lowest doubt is lowest. */
  List<Place> queue(String run, int from, int size) {
    return sql.list(
        """
        select page, nth - 1
        from (select page, open from review_page where run = ? and cardinality(open) > 0 order by open[1], page limit ?) pages,
          unnest(open) with ordinality doubt (confidence, nth)
        order by confidence, page, nth offset ? limit ?
        """,
        row -> new Place(row.getString(1), row.getInt(2)),
        run,
        (long) from + size,
        from,
        size);
  }

  /** The first pages at a stage that were not published. */
  List<String> pages(String run, Stage stage, int most) {
    return sql.list(
        "select page from review_page where run = ? and stage = ? and published is null order by page limit ?",
        row -> row.getString(1),
        run,
        stage.name(),
        most);
  }

  void published(String run, List<String> pages, int version) {
    sql.update(
        "update review_page set published = ? where run = ? and page = any (?)",
        version,
        run,
        Sql.texts(pages, page -> page));
  }

  boolean holds(String run) {
    return !sql.list(
            "select from review_page where run = ? limit 1", row -> true, Sql.storable(run))
        .isEmpty();
  }

  ReviewProgress progress(String run, Scope scope) {
    return sql.list(
            """
            select min(accept), sum(rated), sum(doubts), sum(cardinality(open)),
              count(*) filter (where stage = 'DECIDED' and published is null),
              count(*) filter (where stage = 'CONFIRMED' and published is null), count(published)
            from review_page where run = ?
            """,
            row ->
                new ReviewProgress(
                    run,
                    scope.corpus().collection(),
                    scope.system().name(),
                    row.getObject(1, Double.class),
                    row.getLong(2),
                    row.getLong(3),
                    row.getLong(4),
                    row.getLong(5),
                    row.getLong(6),
                    row.getLong(7)),
            run)
        .get(0);
  }

  private static Row row(String page, PageReport report, PageDecisions overlay) {
    List<DoubtfulValue> doubts = DoubtfulValue.of(report);
    Consensus vote = report.prediction().vote();
    return new Row(
        page,
        overlay.prediction(),
        vote == null || vote.accept() == null ? null : vote.accept().toString(),
        report.confidence().size(),
        doubts.size(),
        overlay.open(doubts).stream()
            .map(doubt -> Double.toString(doubt.confidence()))
            .collect(Collectors.joining(",", "{", "}")),
        Stage.of(report, overlay));
  }
}
