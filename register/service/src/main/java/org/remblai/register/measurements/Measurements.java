package org.remblai.register.measurements;

import static java.util.Objects.requireNonNull;

import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import jakarta.ws.rs.NotFoundException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.json.Listing;
import org.remblai.register.ledger.Collision;
import org.remblai.register.ledger.CorpusRow;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.Remark;
import org.remblai.register.ledger.Standing;
import org.remblai.register.ledger.Status;
import org.remblai.register.ledger.TrendPoint;
import org.remblai.service.sql.Sql;

/**
 * The reading side of the ledger: measurements with their statuses, remarks and collisions. It
 * needs no transaction.
 */
@Singleton
public class Measurements {
  private static final String COLUMNS = "id, body, hash, series, status";

  /** The order of a listing. */
  public enum Order {
    OLDEST_FIRST,
    NEWEST_FIRST
  }

  private final Sql sql;

  Measurements(@DataSource("register") AgroalDataSource source) {
    this.sql = new Sql(source);
  }

  /**
   * One stretch of a listing, with the collisions within it.
   *
   * @param after the {@code next} of the stretch before; null for the first
   * @param size at most {@link Listing#SIZE}
   */
  public Listing<Standing> list(Filter filter, Order order, @Nullable String after, int size) {
    if (size < 1 || size > Listing.SIZE) {
      throw new BadInputException("the limit is " + size + "; give one from 1 to " + Listing.SIZE);
    }
    boolean rising = order == Order.OLDEST_FIRST;
    List<Object> parameters = new ArrayList<>();
    String condition = filter.condition(parameters);
    parameters.add(after == null || after.isEmpty() ? (rising ? 0 : Long.MAX_VALUE) : id(after));
    parameters.add(size + 1);
    String status = filter.status();
    // "offset 0" has statuses derived in order, and only until the stretch is full.
    List<Standing> found =
        read(
            """
        select %s from (select * from standing l where %s and id %s ? order by id %s offset 0) s where %s limit ?
        """
                .formatted(
                    COLUMNS,
                    condition,
                    rising ? ">" : "<",
                    rising ? "asc" : "desc",
                    status == null || status.isEmpty()
                        ? "true"
                        : "status = " + Status.parse(status).precedence()),
            parameters.toArray());
    List<Standing> items =
        Collision.among(
            found.subList(0, Math.min(size, found.size())),
            StringUtils.stripToNull(filter.metric()));
    return new Listing<>(
        items, found.size() > size ? Long.toString(items.get(size - 1).entry().id()) : null);
  }

  /** Every measurement that the filter lets by, oldest first, fetched as the stream goes. */
  public Stream<Standing> all(Filter filter) {
    return Stream.iterate(
            list(filter, Order.OLDEST_FIRST, null, Listing.SIZE),
            Objects::nonNull,
            last ->
                last.next() == null
                    ? null
                    : list(filter, Order.OLDEST_FIRST, last.next(), Listing.SIZE))
        .flatMap(stretch -> stretch.items().stream());
  }

  /** One measurement, with its collisions in the whole ledger. */
  public Standing get(long id) {
    Standing standing =
        read("select " + COLUMNS + " from standing where id = ?", id).stream()
            .findFirst()
            .orElseThrow(() -> missing(id));
    Map<String, String> shown = Collision.quoted(standing.entry());
    return standing.with(
        sql.list(
            """
        select metric, shown, array_agg(entry order by entry)
        from unnest(?::text[], ?::text[]) with ordinality given (metric, shown, place),
          lateral (select entry from figure f where (f.metric, f.shown) = (given.metric, given.shown)
            and (select scope from ledger where id = f.entry) <> (select scope from ledger where id = ?)
            order by entry desc limit ?) others
        group by metric, shown, place order by place
        """,
            row ->
                new Collision(
                    row.getString(1),
                    row.getString(2),
                    List.of((Long[]) row.getArray(3).getArray())),
            shown.keySet().toArray(String[]::new),
            shown.values().toArray(String[]::new),
            id,
            Collision.NAMED));
  }

  /** One measurement as it was written, without what the rest of the ledger says of it. */
  public LedgerEntry entry(long id) {
    return sql
        .list(
            "select body from ledger where id = ? and kind = 'measurement'",
            row -> Json.read(row.getBytes(1), LedgerEntry.class),
            id)
        .stream()
        .findFirst()
        .orElseThrow(() -> missing(id));
  }

  /** The latest {@link Listing#SIZE} points of one series, oldest first. */
  public List<TrendPoint> trend(String series, String metric) {
    List<Standing> latest =
        new ArrayList<>(
            list(Filter.ofSeries(series).having(metric), Order.NEWEST_FIRST, null, Listing.SIZE)
                .items());
    Collections.reverse(latest);
    return TrendPoint.of(latest, metric);
  }

  /**
   * One row for each corpus that has the filter's metric in a measurement that is neither
   * diagnostic nor withdrawn, by name.
   */
  public Listing<CorpusRow> byCorpus(Filter filter, String after) {
    String metric = requireNonNull(filter.metric());
    List<Object> parameters = new ArrayList<>();
    String condition = filter.condition(parameters);
    parameters.addAll(List.of(requireNonNull(Sql.storable(after)), Listing.SIZE));
    List<List<Long>> corpora =
        sql.list(
            """
        select array_agg(id order by status desc, id desc)
        from series s, lateral (select id, status from standing l where id = s.head and %s offset 0) l
        where status > 1 and s.collection > ? group by s.collection order by s.collection limit ?
        """
                .formatted(condition),
            row -> List.of((Long[]) row.getArray(1).getArray()),
            parameters.toArray());
    List<Standing> best =
        Collision.among(
            read(
                "select " + COLUMNS + " from standing where id = any (?) order by collection",
                Sql.numbers(corpora, ids -> ids.get(0))),
            metric);
    return Listing.of(
        IntStream.range(0, best.size())
            .mapToObj(
                i -> {
                  LedgerEntry entry = best.get(i).entry();
                  return new CorpusRow(
                      entry.scope().corpus().collection(),
                      metric,
                      requireNonNull(entry.metrics().get(metric)),
                      best.get(i),
                      corpora.get(i).stream().skip(1).toList());
                })
            .toList(),
        CorpusRow::collection);
  }

  /** The last measurements of the series that were measured most lately, newest first. */
  public List<Standing> seriesHeads(int count) {
    return read(
        "select "
            + COLUMNS
            + " from standing where id in (select head from series order by head desc limit ?) order by id desc",
        count);
  }

  /** An entry's number, as a cursor or a header gives it. */
  static long id(String written) {
    try {
      return Long.parseLong(written.strip());
    } catch (NumberFormatException e) {
      throw new BadInputException(
          "\"" + written + "\" is no entry's id; give the number of the last entry received", e);
    }
  }

  private List<Standing> read(String query, Object... parameters) {
    List<Standing> bare =
        sql.list(
            query,
            row ->
                new Standing(
                    Json.read(row.getBytes("body"), LedgerEntry.class),
                    row.getString("hash"),
                    row.getString("series"),
                    Status.withPrecedence(row.getInt("status")),
                    List.of(),
                    List.of()),
            parameters);
    Map<Long, List<Remark>> remarks =
        sql
            .list(
                "select body from ledger where about = any (?) order by id",
                row -> Json.read(row.getBytes(1), Remark.class),
                Sql.numbers(bare, one -> one.entry().id()))
            .stream()
            .collect(Collectors.groupingBy(Remark::about));
    return bare.stream()
        .map(one -> one.withRemarks(remarks.getOrDefault(one.entry().id(), List.of())))
        .toList();
  }

  private NotFoundException missing(long id) {
    return new NotFoundException(
        sql
            .list(
                "select kind, about from ledger where id = ?",
                row ->
                    "entry %d is a %s, not a measurement; see measurement %d, which it speaks of"
                        .formatted(id, row.getString(1), row.getLong(2)),
                id)
            .stream()
            .findFirst()
            .orElse("there is no measurement " + id + "; see `remblai measurements`"));
  }
}
