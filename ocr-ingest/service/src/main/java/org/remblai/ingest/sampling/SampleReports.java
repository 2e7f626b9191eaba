package org.remblai.ingest.sampling;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.remblai.common.json.Json;
import org.remblai.common.json.Listing;
import org.remblai.common.page.Page;
import org.remblai.ingest.collection.StoredCollection;
import org.remblai.ingest.sample.SampleSummary;
import org.remblai.ingest.sample.SampledPage;
import org.remblai.ingest.sample.TruthPage;
import org.remblai.ingest.sample.Use;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.store.TruthVersion;
import org.remblai.service.sql.Sql;

/** Says what the samples hold, and how far their correction has come. */
@ApplicationScoped
class SampleReports {
  private final Sql sql;

  SampleReports(Tables tables) {
    this.sql = tables.sql();
  }

  @Transactional
  List<SampleSummary> summaries(String name) {
    StoredCollection.named(name, LockModeType.NONE);
    return sql.list(
        """
        select use, seed, count(p.page), population, count(d.page)
        from sample left join sampled_page p using (collection, use)
          left join document d on d.set_id = ? and d.page = p.page
        where collection = ? group by use, seed, population order by use
        """,
        row ->
            new SampleSummary(
                Use.named(row.getString(1)),
                row.getLong(2),
                row.getLong(3),
                row.getLong(4),
                row.getLong(5)),
        TruthVersion.latestSet(name),
        name);
  }

  Optional<SampleSummary> summary(String name, Use use) {
    return summaries(name).stream().filter(sample -> sample.use() == use).findFirst();
  }

  @Transactional
  List<SampledPage> pages(String name, Use use, int after) {
    StoredCollection.named(name, LockModeType.NONE);
    return sql.list(
        """
        select position, s.page,
          exists (select from draft d where d.collection = s.collection and d.page = s.page and not complete),
          exists (select from document d where set_id = ? and d.page = s.page),
          (select json from content c where c.digest = p.digest),
          array(select sheet from scan i where i.collection = s.collection and i.page = s.page order by 1)
        from sampled_page s join page p on p.collection = s.collection and p.id = s.page
        where s.collection = ? and use = ? and position > ? order by position limit ?
        """,
        row ->
            new SampledPage(
                row.getInt(1),
                row.getString(2),
                row.getBoolean(3),
                row.getBoolean(4),
                Json.read(row.getBytes(5), Page.class).sheets().stream()
                    .map(sheet -> Objects.toString(sheet.image(), ""))
                    .toList(),
                List.of((Integer[]) row.getArray(6).getArray())),
        TruthVersion.latestSet(name),
        name,
        use.toString(),
        after,
        Listing.SIZE);
  }

  @Transactional
  List<TruthPage> lessons(String name, String after) {
    StoredCollection.named(name, LockModeType.NONE);
    return sql.list(
        """
        select (select json from content c where c.digest = p.digest),
          (select json from page n join content using (digest) where n.collection = p.collection and n.id = p.next_id),
          (select json from content c where c.digest = d.digest)
        from document d join page p on p.collection = ? and p.id = d.page
        where set_id = ? and d.page > ? and p.digest is not null and not exists (
          select from sampled_page s where s.collection = p.collection and s.page = p.id and use = 'measuring')
        order by d.page limit ?
        """,
        row -> {
          byte[] next = row.getBytes(2);
          return new TruthPage(
              Json.read(row.getBytes(1), Page.class),
              next == null ? null : Json.read(next, Page.class),
              Json.read(row.getBytes(3), JsonNode.class));
        },
        name,
        TruthVersion.latestSet(name),
        after,
        Listing.SIZE);
  }
}
