package org.remblai.ingest.truth;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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

/**
 * Documents on their way into the store, within one transaction. They end as an import, or as
 * changes to a set that is kept.
 */
public final class SetWriter {
  /** In place of a digest, for a page that is to lose its document. */
  private static final String REMOVED = "";

  /** What a document adds to its set's digest. */
  private static final String VERSION = "digest || coalesce(encode(sha256(beside), 'hex'), '')";

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record DocumentRow(
      long setId, String page, String digest, byte @Nullable [] beside, int line) {}

  /** A page's version before and after; null where it has no document. */
  private record Change(String page, @Nullable String before, @Nullable String after) {}

  private final Sql sql;
  private final Contents contents;
  private final long id;
  private final List<DocumentRow> rows = new ArrayList<>();
  private final List<Contents.Item> data = new ArrayList<>();
  private long bytes;
  private int lines;

  public SetWriter(Sql sql, Contents contents) {
    this.sql = sql;
    this.contents = contents;
    this.id = nextId(sql);
  }

  /** A new set for one owner to change, which starts as a copy of another, or empty. */
  public static StoredSet changingCopy(Sql sql, @Nullable StoredSet original) {
    StoredSet set = new StoredSet();
    set.id = nextId(sql);
    set.changing = true;
    set.digest = SetDigest.EMPTY.toString();
    if (original != null) {
      set.digest = original.digest;
      set.size = original.size;
      sql.update(
          "insert into document (set_id, page, digest, beside) select ?, page, digest, beside from document where set_id = ?",
          set.id,
          original.id);
    }
    set.persistAndFlush();
    return set;
  }

  /** Adds the documents of a JSON Lines file, each of which the guard may refuse. */
  SetWriter readTruth(Path file, Consumer<Document> guard) {
    DocumentSet.open(file).forEach(guard.andThen(document -> add(document, null)));
    return flush();
  }

  /** Adds predictions, with what their lines say beside the data. */
  public SetWriter addPredictions(Consumer<Consumer<Document>> predictions) {
    predictions.accept(document -> add(document, ImportExtras.of(document)));
    return flush();
  }

  /** Refuses a prediction that could not be stored, and gives the weight of any other. */
  public static long weigh(Document prediction) {
    Names.page(prediction.id());
    return (long) json(prediction).length
        + json(
                prediction,
                Objects.requireNonNullElse(ImportExtras.of(prediction), ImportExtras.NOTHING))
            .length;
  }

  long id() {
    return id;
  }

  /** The first few of its pages that the other set lacks. */
  List<String> outside(StoredSet other) {
    return sql.list(
        "select page from document d where set_id = ? and not exists (select from document where set_id = ? and page = d.page) order by 1 limit 5",
        String.class,
        id,
        other.id);
  }

  /** Drops each page that the other set has. */
  void leaveOut(StoredSet other) {
    sql.update(
        "delete from document d where set_id = ? and exists (select from document where set_id = ? and page = d.page)",
        id,
        other.id);
  }

  /**
   * Records that its pages were corrected from a system's output, and says whether that is news.
   */
  boolean traceTo(String collection, String system) {
    return sql.update(
            "insert into truth_origin (collection, page, system) select ?, page, ? from document where set_id = ? on conflict do nothing",
            collection,
            system,
            id)
        > 0;
  }

  /** Marks for removal each page of the other set that this one lacks. */
  void removeRestOf(StoredSet other) {
    sql.update(
        "insert into document (set_id, page, digest) select ?, page, ? from document where set_id = ? on conflict do nothing",
        id,
        REMOVED,
        other.id);
  }

  /** Marks for removal those pages of the other set that a revision of the collection withdrew. */
  public SetWriter removeWithdrawn(StoredSet other, String collection, long revision) {
    sql.update(
        """
        insert into document (set_id, page, digest)
        select ?, page, ? from withdrawn_page w join document d using (page) where collection = ? and w.revision = ? and set_id = ?
        """,
        id,
        REMOVED,
        collection,
        revision,
        other.id);
    return this;
  }

  /** Gives a page's document in the other set to a new id, unless that id has one. */
  public void move(StoredSet other, String page, String renamed) {
    sql.update(
        """
        insert into document (set_id, page, digest)
        select ?, unnest(array[page, ?]), unnest(array[?, digest]) from document
        where set_id = ? and page = ? and not exists (select from document where set_id = ? and page = ?)
        """,
        id,
        renamed,
        REMOVED,
        other.id,
        page,
        other.id,
        renamed);
  }

  /** Drops what the other set already has just so, and says whether anything is left. */
  public boolean keepChangesTo(StoredSet other) {
    sql.update(
        """
        delete from document d where set_id = ? and (select digest = d.digest and beside is not distinct from d.beside
          from document where set_id = ? and page = d.page)
        """,
        id,
        other.id);
    return sql.exists("select from document where set_id = ?", id);
  }

  /** Notes what the truth holds now for the pages that this revision is about to change. */
  void recordHistory(StoredSet truth, long revision) {
    sql.update(
        """
        insert into truth_change (set_id, revision, page, before)
        select ?, ?, page, (select digest from document where set_id = ? and page = d.page) from document d where set_id = ?
        """,
        truth.id,
        revision,
        truth.id,
        id);
  }

  /**
   * Moves its documents into a changing set, in time that does not grow with that set. Says how
   * many.
   */
  public int mergeInto(StoredSet target, long revision) {
    AtomicReference<SetDigest> digest = new AtomicReference<>(SetDigest.parse(target.digest));
    sql.forEach(
        """
        select page, (select %s from document where set_id = ? and page = d.page) as before, nullif(%s, ?) as after
        from document d where set_id = ?
        """
            .formatted(VERSION, VERSION),
        Change.class,
        change -> {
          digest.updateAndGet(
              sum ->
                  sum.minus(member(change.page(), change.before()))
                      .plus(member(change.page(), change.after())));
          target.size += (change.after() == null ? 0 : 1) - (change.before() == null ? 0 : 1);
        },
        target.id,
        REMOVED,
        id);
    target.digest = String.valueOf(digest.get());
    sql.update(
        "delete from document where set_id = ? and page = any(array(select page from document where set_id = ? and digest = ?))",
        target.id,
        id,
        REMOVED);
    return sql.update(
        """
        with moved as (delete from document where set_id = ? returning *)
        insert into document (set_id, page, digest, beside, revision, line)
        select ?, page, digest, beside, ?, line from moved where digest <> ?
        on conflict (set_id, page) do update
          set digest = excluded.digest, beside = excluded.beside, revision = excluded.revision, line = excluded.line
        """,
        id,
        target.id,
        revision,
        REMOVED);
  }

  /** The finished import: this set, or the one already stored with the same content. */
  StoredSet seal() {
    AtomicReference<SetDigest> digest = new AtomicReference<>(SetDigest.EMPTY);
    sql.forEach(
        "select page, null as before, " + VERSION + " as after from document where set_id = ?",
        Change.class,
        added -> digest.accumulateAndGet(member(added.page(), added.after()), SetDigest::plus),
        id);
    String hex = String.valueOf(digest.get());
    if (sql.update(
            "insert into document_set (id, digest, size) values (?, ?, ?) on conflict do nothing",
            id,
            hex,
            lines)
        == 0) {
      // The stored one may have been pruned, or have lost pages to an erasure.
      sql.update(
          """
          with moved as (delete from document where set_id = ? returning *),
          stored as (update document_set set pruned = false, uploaded_at = now() where digest = ? and not changing returning id)
          insert into document (set_id, page, digest, beside) select id, page, digest, beside from moved, stored
          on conflict do nothing
          """,
          id,
          hex);
    }
    return StoredSet.withDigest(hex).orElseThrow();
  }

  private static long nextId(Sql sql) {
    return sql.number("select nextval('document_set_id')");
  }

  private static SetDigest member(String page, @Nullable String version) {
    return version == null ? SetDigest.EMPTY : SetDigest.of(page, version);
  }

  private static byte[] json(Document document) {
    return Contents.bounded("document " + document.id(), Json.bytes(document.data()));
  }

  private static byte[] json(Document document, ImportExtras beside) {
    return Contents.bounded(
        "what stands beside the data of document " + document.id(), Json.bytes(beside));
  }

  private void add(Document document, @Nullable ImportExtras extras) {
    byte[] json = json(document);
    byte[] beside = extras == null ? null : json(document, extras);
    String digest = document.digest();
    rows.add(new DocumentRow(id, Names.page(document.id()), digest, beside, ++lines));
    data.add(new Contents.Item(digest, json));
    bytes += json.length + (beside == null ? 0 : beside.length);
    if (rows.size() >= Contents.BATCH_ITEMS || bytes >= Contents.BATCH_BYTES) {
      flush();
    }
  }

  private SetWriter flush() {
    contents.store(data);
    sql.insert("document", rows, "");
    rows.clear();
    data.clear();
    bytes = 0;
    return this;
  }
}
