package org.remblai.ingest.store;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import org.remblai.ingest.image.Scan;
import org.remblai.service.sql.Sql;

/** Keeps the image of a page's sheet, for the editor. */
@ApplicationScoped
public class ScanStore {
  private final Sql sql;

  ScanStore(Tables tables) {
    this.sql = tables.sql();
  }

  /** Does nothing if the collection lacks the page. */
  @Transactional
  public void put(String collection, String page, int sheet, Scan scan) {
    sql.update(
        """
        insert into scan (collection, page, sheet, width, height, image)
        select collection, id, ?, ?, ?, ? from page where collection = ? and id = ?
        on conflict (collection, page, sheet)
        do update set width = excluded.width, height = excluded.height, image = excluded.image
        """,
        sheet,
        scan.width(),
        scan.height(),
        scan.image(),
        collection,
        page);
  }
}
