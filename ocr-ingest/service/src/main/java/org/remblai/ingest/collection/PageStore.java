package org.remblai.ingest.collection;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.remblai.common.json.Listing;
import org.remblai.ingest.protocol.CollectionSummary;
import org.remblai.ingest.protocol.Receipt;
import org.remblai.ingest.source.NaturalOrder;
import org.remblai.ingest.store.Contents;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.store.TruthVersion;
import org.remblai.service.sql.Sql;

/** The pages of the collections, with every version of each. */
@ApplicationScoped
public class PageStore {
  private final Sql sql;
  private final Contents contents;

  PageStore(Tables tables, Contents contents) {
    this.sql = tables.sql();
    this.contents = contents;
  }

  /**
   * Stores a batch with distinct ids as one revision, or as none if it changes nothing. A refusal
   * is kept so that runs count it, but never takes the place of a page that could be read.
   */
  @Transactional
  Receipt store(String name, Collection<Arrival> batch) {
    StoredCollection collection = StoredCollection.lockOrCreate(name);
    Map<String, String> held = new HashMap<>();
    sql.forEach(
        "select id, coalesce(digest, '') from page where collection = ? and id = any(?)",
        row -> Map.entry(row.getString(1), row.getString(2)),
        page -> held.put(page.getKey(), page.getValue()),
        name,
        Sql.texts(batch, Arrival::id));
    List<Arrival> news =
        batch.stream()
            .filter(
                page ->
                    page.digest() == null
                        ? !held.containsKey(page.id())
                        : !page.digest().equals(held.get(page.id())))
            .toList();
    List<Arrival> versions = news.stream().filter(page -> page.digest() != null).toList();
    if (!news.isEmpty()) {
      write(name, collection.revise(), news, versions);
    }
    long readable = batch.stream().filter(page -> page.digest() != null).count();
    long changed = versions.stream().filter(page -> held.containsKey(page.id())).count();
    return new Receipt(
        versions.size() - changed, changed, readable - versions.size(), List.of(), List.of());
  }

  @Transactional
  CollectionSummary summary(String name) {
    StoredCollection collection = StoredCollection.named(name, LockModeType.NONE);
    return new CollectionSummary(
        name,
        collection.revision,
        sql.number("select count(*) from page where collection = ?", name),
        TruthVersion.latest(name).map(truth -> truth.version).orElse(null));
  }

  @Transactional
  List<CollectionSummary> summaries(String after) {
    return StoredCollection.<StoredCollection>find("name > ?1 order by name", after)
        .range(0, Listing.SIZE - 1)
        .list()
        .stream()
        .map(collection -> summary(collection.name))
        .toList();
  }

  private void write(String name, long revision, List<Arrival> news, List<Arrival> versions) {
    contents.store(Sql.texts(versions, Arrival::digest), Sql.bytes(versions, Arrival::json));
    sql.update(
        """
        insert into page (collection, revision, id, sort_key, digest, next_id, refusal)
        select ?, ?, * from unnest(?::text[], ?::text[], ?::text[], ?::text[], ?::text[])
        on conflict (collection, id) do update set revision = excluded.revision,
          digest = excluded.digest, next_id = excluded.next_id, refusal = excluded.refusal
        """,
        name,
        revision,
        Sql.texts(news, Arrival::id),
        Sql.texts(news, page -> NaturalOrder.key(page.id())),
        Sql.texts(news, Arrival::digest),
        Sql.texts(news, Arrival::next),
        Sql.texts(news, Arrival::refusal));
    sql.update(
        "insert into page_version (collection, revision, id, digest) select ?, ?, * from unnest(?::text[], ?::text[])",
        name,
        revision,
        Sql.texts(versions, Arrival::id),
        Sql.texts(versions, Arrival::digest));
  }
}
