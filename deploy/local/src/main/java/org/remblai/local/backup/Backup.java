package org.remblai.local.backup;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.remblai.common.json.Json;

/** Writes the rows of both services as they stood at one instant, while the services go on. */
public final class Backup {
  static final List<String> SCHEMAS = List.of("ingest", "register");

  private static final String TABLES =
      """
      select table_schema, table_name, array_agg(column_name::text order by ordinal_position)
      from information_schema.columns join information_schema.tables using (table_schema, table_name)
      where table_schema in ('ingest', 'register') and table_type = 'BASE TABLE'
        and table_name <> 'flyway_schema_history' and is_generated = 'NEVER'
      group by 1, 2 order by 1, 2
      """;
  private static final String SEQUENCES =
      """
      select format('%I.%I', schemaname, sequencename), last_value from pg_sequences
      where schemaname in ('ingest', 'register') and last_value is not null
      """;

  private Backup() {}

  /** The file appears only once it is whole. */
  public static void write(Connection database, Path file) throws IOException, SQLException {
    database.setAutoCommit(false);
    database.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    Manifest manifest = survey(database);
    CopyManager copies = database.unwrap(PGConnection.class).getCopyAPI();
    Path draft = Files.createTempFile(file.getParent(), ".remblai", ".part");
    try {
      try (ZipOutputStream zip =
          new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
        zip.setLevel(Deflater.BEST_SPEED);
        zip.putNextEntry(new ZipEntry(Manifest.ENTRY));
        zip.write(Json.bytes(manifest));
        for (Manifest.Table table : manifest.tables()) {
          zip.putNextEntry(new ZipEntry(table.entry()));
          copies.copyOut("copy " + table.withColumns() + " to stdout", zip);
        }
      }
      try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Files.move(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static Manifest survey(Connection database) throws SQLException {
    Map<String, String> schemas = new TreeMap<>();
    List<Manifest.Table> tables = new ArrayList<>();
    Map<String, Long> sequences = new TreeMap<>();
    try (Statement statement = database.createStatement()) {
      for (String schema : SCHEMAS) {
        ResultSet last =
            statement.executeQuery(
                "select version from "
                    + schema
                    + ".flyway_schema_history order by installed_rank desc limit 1");
        last.next();
        schemas.put(schema, last.getString(1));
      }
      for (ResultSet row = statement.executeQuery(TABLES); row.next(); ) {
        tables.add(
            new Manifest.Table(
                row.getString(1),
                row.getString(2),
                List.of((String[]) row.getArray(3).getArray())));
      }
      for (ResultSet row = statement.executeQuery(SEQUENCES); row.next(); ) {
        sequences.put(row.getString(1), row.getLong(2));
      }
    }
    return new Manifest(Manifest.VERSION, schemas, tables, sequences);
  }
}
