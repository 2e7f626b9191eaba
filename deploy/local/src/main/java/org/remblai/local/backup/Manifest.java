package org.remblai.local.backup;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The first entry of a backup. Each further one holds a table, in the text format of {@code COPY}.
 *
 * @param schemas the last migration of each
 * @param sequences the last value that each has given out, by its qualified name
 */
record Manifest(
    int version, Map<String, String> schemas, List<Table> tables, Map<String, Long> sequences) {
  static final String ENTRY = "manifest.json";
  static final int VERSION = 1;

  record Table(String schema, String name, List<String> columns) {
    String entry() {
      return schema + "/" + name + ".tsv";
    }

    String qualified() {
      return quoted(schema) + "." + quoted(name);
    }

    String withColumns() {
      return columns.stream()
          .map(Table::quoted)
          .collect(Collectors.joining(", ", qualified() + " (", ")"));
    }

    private static String quoted(String identifier) {
      return '"' + identifier.replace("\"", "\"\"") + '"';
    }
  }
}
