package org.remblai.local.backup;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;

/**
 * Fills an empty database from a backup. The schemas are made as they were when it was taken, and
 * the services migrate them further when they start.
 */
public final class Restore {
  private final Path file;

  private Restore(Path file) {
    this.file = file;
  }

  public static void read(Path file, DataSource database) throws IOException, SQLException {
    new Restore(file).into(database);
  }

  private void into(DataSource database) throws IOException, SQLException {
    try (ZipInputStream zip =
            new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)));
        Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      advance(zip, Manifest.ENTRY);
      Manifest manifest = Json.MAPPER.readValue(zip.readAllBytes(), Manifest.class);
      if (manifest.version() > Manifest.VERSION) {
        throw tooNew();
      }
      for (String schema : Backup.SCHEMAS) {
        migrate(database, schema, manifest.schemas().get(schema));
      }
      // Sets foreign keys aside, so that tables may come in any order.
      statement.execute("set session_replication_role = replica");
      for (Manifest.Table table : manifest.tables()) {
        advance(zip, table.entry());
        clear(statement, table);
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("copy " + table.withColumns() + " from stdin", zip);
      }
      setSequences(connection, manifest.sequences());
      statement.execute("analyze");
    } catch (ZipException | EOFException | JsonProcessingException e) {
      throw damaged();
    }
  }

  private void advance(ZipInputStream zip, String expected) throws IOException {
    ZipEntry entry = zip.getNextEntry();
    if (entry == null || !entry.getName().equals(expected)) {
      throw damaged();
    }
  }

  private void migrate(DataSource database, String schema, @Nullable String version) {
    Flyway flyway =
        Flyway.configure().dataSource(database).schemas(schema).locations("db/" + schema).load();
    if (Arrays.stream(flyway.info().all())
        .noneMatch(known -> known.getVersion().getVersion().equals(version))) {
      throw tooNew();
    }
    Flyway.configure().configuration(flyway.getConfiguration()).target(version).load().migrate();
  }

  /** Takes out the rows that a migration put in. The ledger would refuse even to delete none. */
  private static void clear(Statement statement, Manifest.Table table) throws SQLException {
    ResultSet any = statement.executeQuery("select from " + table.qualified() + " limit 1");
    if (any.next()) {
      statement.execute("delete from " + table.qualified());
    }
  }

  private static void setSequences(Connection connection, Map<String, Long> sequences)
      throws SQLException {
    try (PreparedStatement set = connection.prepareStatement("select setval(?::regclass, ?)")) {
      for (Map.Entry<String, Long> sequence : sequences.entrySet()) {
        set.setString(1, sequence.getKey());
        set.setLong(2, sequence.getValue());
        set.execute();
      }
    }
  }

  private BadInputException damaged() {
    return new BadInputException(
        file + ": not a whole backup; give a file that `remblai backup` wrote");
  }

  private BadInputException tooNew() {
    return new BadInputException(
        file + ": a later release of Remblai wrote it; restore it with that one");
  }
}
