package org.remblai.ingest.draft;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.ClientErrorException;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.remblai.common.document.Document;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.schema.Validator;
import org.remblai.ingest.collection.Replacements;
import org.remblai.ingest.collection.StoredCollection;
import org.remblai.ingest.protocol.TruthMode;
import org.remblai.ingest.store.Contents;
import org.remblai.ingest.store.Tables;
import org.remblai.ingest.store.UploadFile;
import org.remblai.ingest.truth.DocumentStore;
import org.remblai.service.sql.Sql;

/** Keeps drafts, and makes truth of those that are complete. Nothing is overwritten unseen. */
@ApplicationScoped
class Drafts {
  private record Stored(Draft draft, boolean complete) {
    /** A page that nobody has opened has no work under way. */
    static final Stored NONE = new Stored(new Draft(0, null, null, null, null), true);
  }

  private final Sql sql;
  private final EditedPages subjects;
  private final DocumentStore documents;
  private final Replacements replacements;

  Drafts(Tables tables, EditedPages subjects, DocumentStore documents, Replacements replacements) {
    this.replacements = replacements;
    this.sql = tables.sql();
    this.subjects = subjects;
    this.documents = documents;
  }

  @Transactional
  DraftReport read(String collection, String page) {
    return report(subjects.of(collection, page));
  }

  /** Keeps the draft whatever the schema says of it. */
  @Transactional
  DraftReport save(String collection, String page, Draft draft) {
    EditedPage subject = subjects.of(collection, page);
    if (draft.data() == null) {
      throw new BadInputException("the draft has no \"data\"; give the page's records there");
    }
    // The truth itself is kept to the letter, so that going back to it completes the page.
    JsonNode data = isItsTruth(draft, draft.data()) ? draft.data() : subject.read(draft.data());
    write(
        subject,
        new Draft(draft.version(), draft.truth(), data, draft.grounding(), draft.correctedFrom()),
        isItsTruth(draft, data));
    return report(subject);
  }

  /** Makes the draft the page's truth, provided that it is still at this version. */
  @Transactional
  DraftReport complete(String collection, String page, int version) {
    StoredCollection locked = StoredCollection.named(collection, LockModeType.PESSIMISTIC_WRITE);
    EditedPage subject = subjects.of(collection, page);
    DraftReport report = report(subject);
    Draft draft = report.draft();
    JsonNode data = draft.data();
    if (draft.version() != version) {
      throw conflict("someone else has saved page \"%s\"", page);
    }
    if (report.newerTruth() != null) {
      throw conflict("the truth of page \"%s\" has changed", page);
    }
    if (data == null) {
      throw new BadInputException("page \"" + page + "\" has no draft; save one first");
    }
    // An empty value stands for one that is not printed, which truth must be able to say.
    for (Validator.Violation violation : report.violations()) {
      if (!violation.absent()) {
        throw new BadInputException(
            "page \"%s\" breaks the schema (%s); mend that value first".formatted(page, violation));
      }
    }
    UploadFile.read(
        new ByteArrayInputStream(Json.bytes(Map.of("id", page, "data", data))),
        file -> documents.revise(collection, file, TruthMode.ADD, null, draft.correctedFrom()));
    String truth = Objects.requireNonNull(subjects.truth(subject).digest());
    if (replacements.confirm(collection, page, truth)) {
      locked.revise();
    }
    write(subject, new Draft(version, truth, data, draft.grounding(), draft.correctedFrom()), true);
    return report(subject);
  }

  /** Where no work is under way, the draft is the present truth. */
  private DraftReport report(EditedPage subject) {
    Stored stored = stored(subject);
    PageTruth truth = subjects.truth(subject);
    Draft draft = stored.draft();
    boolean behind = !Objects.equals(draft.truth(), truth.digest());
    if (behind && stored.complete()) {
      draft = new Draft(draft.version(), truth.digest(), truth.data(), null, null);
    }
    JsonNode data = draft.data();
    boolean overtaken = data != null && behind && !stored.complete();
    return new DraftReport(
        draft,
        data != null && stored.complete(),
        overtaken ? truth : null,
        overtaken
            ? sql.first(
                    "select json from content where digest = ?",
                    JsonNode.class,
                    Sql.storable(draft.truth()))
                .orElse(null)
            : null,
        data == null ? List.of() : subject.violations(data),
        data == null ? Json.object() : subject.places(data, draft.grounding()),
        subject.textDigest());
  }

  private static boolean isItsTruth(Draft draft, JsonNode data) {
    return new Document("", data).digest().equals(draft.truth());
  }

  private void write(EditedPage subject, Draft draft, boolean complete) {
    String page = subject.page().id();
    byte[] body = Contents.bounded("the draft", Json.bytes(draft.saved()));
    int written =
        draft.version() == 0
            ? sql.update(
                "insert into draft (collection, page, version, body, complete) values (?, ?, 1, ?, ?) on conflict do nothing",
                subject.collection(),
                page,
                body,
                complete)
            : sql.update(
                "update draft set version = version + 1, body = ?, complete = ? where collection = ? and page = ? and version = ?",
                body,
                complete,
                subject.collection(),
                page,
                draft.version());
    if (written == 0) {
      throw conflict("someone else has saved page \"%s\"", page);
    }
  }

  private Stored stored(EditedPage subject) {
    return sql.first(
            "select body as draft, complete from draft where collection = ? and page = ?",
            Stored.class,
            subject.collection(),
            subject.page().id())
        .orElse(Stored.NONE);
  }

  private static ClientErrorException conflict(String what, String page) {
    return new ClientErrorException(
        what.formatted(page) + " meanwhile; fetch its draft again, and choose what to keep", 409);
  }
}
