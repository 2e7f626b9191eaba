package org.remblai.service.sql;

import java.lang.reflect.RecordComponent;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Statements over many rows at once, for the tables that grow with the pages: entities would cost a
 * round trip for each. They join the current transaction. A parameter may be of any type that
 * {@link RowMapping} stores; a collection is an array, as in {@code id = any(?)}.
 */
public final class Sql {
  private static final int FETCH_SIZE = 500;

  /** Makes a value of the current row. */
  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private final DataSource source;

  public Sql(DataSource source) {
    this.source = source;
  }

  /**
   * Streams the rows; the action may run other statements meanwhile. A record is made from the
   * columns that bear its components' names. From a single column comes any type of {@link
   * RowMapping}.
   */
  public <T> void forEach(
      String sql, Class<T> type, Consumer<T> action, @Nullable Object... parameters) {
    query(sql, columns -> RowMapping.reader(type, columns), action, parameters);
  }

  public <T> List<T> list(String sql, Class<T> type, @Nullable Object... parameters) {
    List<T> values = new ArrayList<>();
    forEach(sql, type, values::add, parameters);
    return values;
  }

  public <T> Optional<T> first(String sql, Class<T> type, @Nullable Object... parameters) {
    return list(sql, type, parameters).stream().findFirst();
  }

  /** Whether the query gives any row. */
  public boolean exists(String sql, @Nullable Object... parameters) {
    return list("select exists (" + sql + ")", Boolean.class, parameters).get(0);
  }

  public <T> void forEach(
      String sql, Row<T> reader, Consumer<T> action, @Nullable Object... parameters) {
    query(sql, columns -> reader, action, parameters);
  }

  public <T> List<T> list(String sql, Row<T> reader, @Nullable Object... parameters) {
    List<T> values = new ArrayList<>();
    forEach(sql, reader, values::add, parameters);
    return values;
  }

  /** Inserts one row, whose columns are the record's components. They may be lists. */
  public int insertOne(String table, Record row, String onConflict) {
    List<RecordComponent> components = List.of(row.getClass().getRecordComponents());
    return update(
        "insert into %s (%s) values (%s) %s"
            .formatted(table, names(components), join(components, component -> "?"), onConflict),
        components.stream().map(component -> RowMapping.value(component, row)).toArray());
  }

  /**
   * Inserts the rows in their order, in one statement, and returns how many it wrote.
   *
   * @param onConflict an {@code on conflict} clause, or nothing
   */
  public int insert(String table, Collection<? extends Record> rows, String onConflict) {
    return rows.isEmpty()
        ? 0
        : updateWith(
            rows,
            "insert into %s (%s) select * from given %s"
                .formatted(table, names(components(rows)), onConflict));
  }

  /**
   * Runs a statement in which the rows are the table {@code given}, as in {@code update page p set
   * state = g.state from given g where p.id = g.id}. A component that is a list goes as JSON.
   */
  public int updateWith(
      Collection<? extends Record> rows, String sql, @Nullable Object... parameters) {
    if (rows.isEmpty()) {
      return 0;
    }
    List<RecordComponent> components = components(rows);
    List<@Nullable Object> all = new ArrayList<>();
    for (RecordComponent component : components) {
      all.add(
          RowMapping.array(
              rows.stream().map(row -> RowMapping.value(component, row)).toList(),
              component.getType()));
    }
    all.addAll(Arrays.asList(parameters));
    String arrays =
        join(components, component -> "?::" + RowMapping.sqlType(component.getType()) + "[]");
    return update(
        "with given (%s) as (select * from unnest(%s)) %s"
            .formatted(names(components), arrays, sql),
        all.toArray());
  }

  /** The only column of the only row. */
  public long number(String sql, @Nullable Object... parameters) {
    return list(sql, row -> row.getLong(1), parameters).get(0);
  }

  /** Returns how many rows it changed. */
  public int update(String sql, @Nullable Object... parameters) {
    try (Connection connection = source.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      return statement.executeUpdate();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A message as a text column can hold it: PostgreSQL refuses NUL. */
  public static @Nullable String storable(@Nullable String message) {
    return message == null ? null : message.replace('\0', ' ');
  }

  private interface ReaderFactory<T> {
    Row<T> of(ResultSetMetaData columns) throws SQLException;
  }

  private <T> void query(
      String sql, ReaderFactory<T> readers, Consumer<T> action, @Nullable Object[] parameters) {
    try (Connection connection = source.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      statement.setFetchSize(FETCH_SIZE);
      try (ResultSet rows = statement.executeQuery()) {
        Row<T> reader = readers.of(rows.getMetaData());
        while (rows.next()) {
          action.accept(reader.read(rows));
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static List<RecordComponent> components(Collection<? extends Record> rows) {
    return List.of(rows.iterator().next().getClass().getRecordComponents());
  }

  private static String names(List<RecordComponent> components) {
    return join(components, component -> '"' + RowMapping.name(component) + '"');
  }

  private static String join(
      List<RecordComponent> components, Function<RecordComponent, String> text) {
    return components.stream().map(text).collect(Collectors.joining(", "));
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {

      if (parameters[i] instanceof Collection<?> values && values.isEmpty()) {
        // With no element to tell its type, the server takes it from the statement.
        statement.setObject(i + 1, "{}", Types.OTHER);
      } else {
        statement.setObject(i + 1, RowMapping.parameter(parameters[i]));
      }
    }
  }
}
