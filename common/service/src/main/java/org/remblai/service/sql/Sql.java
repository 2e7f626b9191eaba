package org.remblai.service.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Statements over many rows at once, for the tables that grow with the pages: entities would cost a
 * round trip for each. They join the current transaction. A parameter may be an array.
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

  /** Streams the rows; the action may run other statements meanwhile. */
  public <T> void forEach(
      String sql, Row<T> reader, Consumer<T> action, @Nullable Object... parameters) {
    try (Connection connection = source.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, parameters);
      statement.setFetchSize(FETCH_SIZE);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          action.accept(reader.read(rows));
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public <T> List<T> list(String sql, Row<T> reader, @Nullable Object... parameters) {
    List<T> values = new ArrayList<>();
    forEach(sql, reader, values::add, parameters);
    return values;
  }

  /** The first column of the only row. */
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

  /** One column of text, to be sent as an array. */
  public static <T> String[] texts(Collection<T> rows, Function<T, @Nullable String> column) {
    return rows.stream().map(column).toArray(String[]::new);
  }

  /** One column of bytes, to be sent as an array. */
  public static <T> byte[][] bytes(Collection<T> rows, Function<T, byte[]> column) {
    return rows.stream().map(column).toArray(byte[][]::new);
  }

  /** One column of numbers, to be sent as an array. */
  public static <T> long[] numbers(Collection<T> rows, ToLongFunction<T> column) {
    return rows.stream().mapToLong(column).toArray();
  }

  /** A message as a text column can hold it: PostgreSQL refuses NUL. */
  public static @Nullable String storable(@Nullable String message) {
    return message == null ? null : message.replace('\0', ' ');
  }

  private static void bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
  }
}
