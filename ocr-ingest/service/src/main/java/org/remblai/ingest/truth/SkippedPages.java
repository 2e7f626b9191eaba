package org.remblai.ingest.truth;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.remblai.common.document.DocumentSet;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.store.TruthVersion;
import org.remblai.service.sql.Sql;

/** Tells which documents of an upload did not become their pages' truth. */
@ApplicationScoped
class SkippedPages {
  private final Sql sql;

  SkippedPages(Tables tables) {
    this.sql = tables.sql();
  }

  /** A page whose truth was already the same is not skipped, so an upload may be sent twice. */
  @Transactional
  List<String> in(String collection, Path file) {
    Map<String, String> sent = new TreeMap<>();
    DocumentSet.open(file).forEach(document -> sent.put(document.id(), document.digest()));
    return sql.list(
        """
        select page from unnest(?::text[], ?::text[]) sent (page, digest) join document d using (page)
        where set_id = ? and d.digest <> sent.digest order by page
        """,
        String.class,
        sent.keySet(),
        sent.values(),
        TruthVersion.latestSet(collection));
  }
}
