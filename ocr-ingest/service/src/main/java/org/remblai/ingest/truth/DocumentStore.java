package org.remblai.ingest.truth;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.document.Document;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.json.Listing;
import org.remblai.ingest.collection.StoredCollection;
import org.remblai.ingest.protocol.ImportSummary;
import org.remblai.ingest.protocol.Names;
import org.remblai.ingest.protocol.TruthChange;
import org.remblai.ingest.protocol.TruthMode;
import org.remblai.ingest.protocol.TruthSummary;
import org.remblai.ingest.store.Contents;
import org.remblai.ingest.store.StoredSet;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.store.TruthVersion;
import org.remblai.service.sql.Sql;

/** Truth in versions, and imported predictions. */
@ApplicationScoped
public class DocumentStore {
  private static final int STRETCH = 100;

  private final Sql sql;
  private final Contents contents;
  private final TruthFit fit;

  DocumentStore(Tables tables, Contents contents, TruthFit fit) {
    this.fit = fit;
    this.sql = tables.sql();
    this.contents = contents;
  }

  @Transactional
  ImportSummary importFrom(Path file) {
    StoredSet set = new SetWriter(sql, contents).readImport(file).seal();
    return new ImportSummary(SetDigest.parse(set.digest), set.size);
  }

  /**
   * Makes the next version of the truth, unless it would be the same as the present one.
   *
   * @param correctedFrom the system whose output these documents began as, if any
   */
  @Transactional
  public TruthSummary revise(
      String name,
      Path file,
      TruthMode mode,
      @Nullable String note,
      @Nullable String correctedFrom) {
    StoredCollection collection = StoredCollection.named(name, LockModeType.PESSIMISTIC_WRITE);
    TruthVersion present = TruthVersion.latest(name).orElse(null);
    // Truth for another task may replace this; the runs that cannot read it then pause.
    SetWriter draft =
        new SetWriter(sql, contents)
            .readTruth(file, mode == TruthMode.REPLACE ? document -> {} : fit.guard(name));
    if (mode == TruthMode.CORRECT) {
      List<String> unknown =
          present == null ? List.of("any page") : draft.outside(present.documents);
      if (!unknown.isEmpty()) {
        throw new BadInputException(
            "collection \"%s\" has no truth to correct for %s; check the id, or add it as new truth"
                .formatted(name, String.join(", ", unknown)));
      }
    }
    if (present != null && mode == TruthMode.FILL) {
      draft.leaveOut(present.documents);
    }
    if (correctedFrom != null && draft.traceTo(name, Names.system(correctedFrom))) {
      // The scope changes even where the documents do not.
      collection.revise();
    }
    if (present != null && mode != TruthMode.REPLACE) {
      draft.fillFrom(present.documents);
    }
    StoredSet documents = draft.seal();
    if (mode == TruthMode.REPLACE) {
      fit.requirePages(name, documents.id);
      sql.update(
          "delete from truth_origin o where collection = ? and not exists (select from document where set_id = ? and page = o.page)",
          name,
          documents.id);
    }
    if (present != null && present.documents.id == documents.id) {
      return present.summary();
    }
    TruthVersion next = new TruthVersion();
    next.collection = name;
    next.version = present == null ? 1 : present.version + 1;
    next.revision = collection.revise();
    next.documents = documents;
    next.note = Sql.storable(note);
    next.createdAt = Instant.now();
    next.persist();
    return next.summary();
  }

  @Transactional
  List<TruthSummary> versions(String name, int after) {
    StoredCollection.named(name, LockModeType.NONE);
    return TruthVersion.<TruthVersion>find(
            "collection = ?1 and version > ?2 order by version", name, after)
        .range(0, Listing.SIZE - 1)
        .list()
        .stream()
        .map(TruthVersion::summary)
        .toList();
  }

  @Transactional
  List<TruthChange> changes(String name, int from, int to, String after) {
    StoredCollection.named(name, LockModeType.NONE);
    return sql.list(
        """
        select page, (select json from content where digest = before), (select json from content where digest = after)
        from (select page, digest as before from document where set_id = ? and page > ?) a
        full join (select page, digest as after from document where set_id = ? and page > ?) b using (page)
        where before is distinct from after order by page limit ?
        """,
        row -> new TruthChange(row.getString(1), tree(row.getBytes(2)), tree(row.getBytes(3))),
        TruthVersion.numbered(name, from).documents.id,
        after,
        TruthVersion.numbered(name, to).documents.id,
        after,
        Listing.SIZE);
  }

  /** A set's documents, fetched a stretch at a time. */
  public Stream<Document> documents(StoredSet set) {
    return Stream.iterate(
            stretch(set, ""),
            some -> !some.isEmpty(),
            some -> stretch(set, some.get(some.size() - 1).id()))
        .flatMap(List::stream);
  }

  private List<Document> stretch(StoredSet set, String after) {
    return sql.list(
        """
        select page, (select json from content c where c.digest = d.digest)
        from document d where set_id = ? and page > ? order by page limit ?
        """,
        row -> new Document(row.getString(1), Json.read(row.getBytes(2), JsonNode.class)),
        set.id,
        after,
        STRETCH);
  }

  private static @Nullable JsonNode tree(byte @Nullable [] json) {
    return json == null ? null : Json.read(json, JsonNode.class);
  }
}
