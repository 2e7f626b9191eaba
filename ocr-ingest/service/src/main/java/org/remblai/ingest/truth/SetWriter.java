package org.remblai.ingest.truth;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.document.Document;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.json.Json;
import org.remblai.ingest.protocol.Names;
import org.remblai.ingest.store.Contents;
import org.remblai.ingest.store.StoredSet;
import org.remblai.service.sql.Sql;

/** A document set while it is written, within one transaction. */
final class SetWriter {
  private final Sql sql;
  private final Contents contents;
  private final long id;
  private final List<Item> batch = new ArrayList<>();
  private long bytes;

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Item(String page, String digest, byte[] json, byte @Nullable [] beside) {}

  SetWriter(Sql sql, Contents contents) {
    this.sql = sql;
    this.contents = contents;
    this.id = sql.number("select nextval('document_set_id')");
  }

  /** Adds the documents of a JSON Lines file, each of which the guard may refuse. */
  SetWriter readTruth(Path file, Consumer<Document> guard) {
    return read(file, guard.andThen(document -> add(document, null)));
  }

  /** Adds predictions, with what their lines say beside the data. */
  SetWriter readImport(Path file) {
    return read(file, document -> add(document, ImportExtras.of(document)));
  }

  private SetWriter read(Path file, Consumer<Document> action) {
    DocumentSet.open(file).forEach(action);
    flush();
    return this;
  }

  /** The first few of its pages that the other set lacks. */
  List<String> outside(StoredSet other) {
    return sql.list(
        "select page from document where set_id = ? except select page from document where set_id = ? order by 1 limit 5",
        row -> row.getString(1),
        id,
        other.id);
  }

  /** Drops each page that the other set has. */
  void leaveOut(StoredSet other) {
    sql.update(
        "delete from document where set_id = ? and page in (select page from document where set_id = ?)",
        id,
        other.id);
  }

  /**
   * Records that its pages were corrected from a system's output, and says whether that is news.
   */
  boolean traceTo(String collection, String system) {
    return sql.update(
            "insert into truth_origin select ?, page, ? from document where set_id = ? on conflict do nothing",
            collection,
            system,
            id)
        > 0;
  }

  /** Takes from the other set each page that this one lacks. */
  void fillFrom(StoredSet other) {
    sql.update(
        "insert into document select ?, page, digest from document where set_id = ? on conflict do nothing",
        id,
        other.id);
  }

  /** The finished set: this one, or the one already stored with the same content. */
  StoredSet seal() {
    AtomicReference<SetDigest> digest = new AtomicReference<>(SetDigest.EMPTY);
    sql.forEach(
        "select page, digest || coalesce(encode(sha256(beside), 'hex'), '') from document where set_id = ?",
        row -> SetDigest.of(row.getString(1), row.getString(2)),
        member -> digest.accumulateAndGet(member, SetDigest::plus),
        id);
    String hex = String.valueOf(digest.get());
    if (sql.update(
            "insert into document_set select ?, ?, count(*) from document where set_id = ? on conflict do nothing",
            id,
            hex,
            id)
        == 0) {
      sql.update("delete from document where set_id = ?", id);
    }
    return StoredSet.withDigest(hex).orElseThrow();
  }

  private void add(Document document, @Nullable ImportExtras beside) {
    byte[] json = Contents.bounded("document " + document.id(), Json.bytes(document.data()));
    byte[] more =
        beside == null
            ? null
            : Contents.bounded("the confidence of document " + document.id(), Json.bytes(beside));
    batch.add(new Item(Names.page(document.id()), document.digest(), json, more));
    bytes += json.length + (more == null ? 0 : more.length);
    if (batch.size() >= Contents.BATCH_ITEMS || bytes >= Contents.BATCH_BYTES) {
      flush();
    }
  }

  private void flush() {
    String[] digests = Sql.texts(batch, Item::digest);
    contents.store(digests, Sql.bytes(batch, Item::json));
    sql.update(
        "insert into document select ?, * from unnest(?::text[], ?::text[], ?::bytea[])",
        id,
        Sql.texts(batch, Item::page),
        digests,
        batch.stream().map(Item::beside).toArray(byte[][]::new));
    batch.clear();
    bytes = 0;
  }
}
