package org.remblai.service.sql;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.remblai.common.home.DiskUse;

/** The disk space of a schema's tables. */
public final class TableSpace {
  /** A larger table would be locked for too long by a rewrite. */
  private static final long REWRITTEN_UP_TO = 1L << 30;

  private record Size(String name, long bytes) {}

  private final Sql sql;

  public TableSpace(Sql sql) {
    this.sql = sql;
  }

  /**
   * What the tables take, with their indexes.
   *
   * @param kinds what each table holds, in a user's words
   * @param others the word for the remaining tables
   */
  public List<DiskUse> use(Map<String, String> kinds, String others) {
    Map<String, Long> bytes = new TreeMap<>();
    sizes()
        .forEach(
            table ->
                bytes.merge(kinds.getOrDefault(table.name(), others), table.bytes(), Long::sum));
    return bytes.entrySet().stream()
        .map(kind -> new DiskUse(kind.getKey(), kind.getValue()))
        .toList();
  }

  /**
   * Gives the space of deleted rows back to the disk; where a table is large or in use, to its
   * later rows. It also renews the statistics, which hold samples of the rows. It cannot run in a
   * transaction.
   */
  public void reclaim(Set<String> tables) {
    for (Size table : sizes()) {
      if (tables.contains(table.name())) {
        if (table.bytes() <= REWRITTEN_UP_TO) {
          sql.update("vacuum (full, skip_locked) " + table.name());
        }
        sql.update("vacuum (analyze) " + table.name());
      }
    }
  }

  private List<Size> sizes() {
    return sql.list(
        "select relname::text as name, pg_total_relation_size(oid) as bytes from pg_class where relkind = 'r' and relnamespace = current_schema()::regnamespace",
        Size.class);
  }
}
