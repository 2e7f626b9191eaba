package org.remblai.aligner.voting;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.set.Spool;
import org.remblai.common.document.Document;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.document.RawDocument;

/**
 * Reads several document sets side by side, and gives each page that any of them has. Sets in the
 * same order are streamed; what one holds out of turn waits in a {@link Spool}.
 */
public final class BallotReader implements AutoCloseable {
  /** The documents of one page, by voter, not yet parsed. */
  public record PageBallots(String id, Map<String, RawDocument> documents) {
    public Map<String, Document> parse() {
      Map<String, Document> parsed = new LinkedHashMap<>();
      documents.forEach((voter, raw) -> parsed.put(voter, raw.parsePrediction(why -> {})));
      return parsed;
    }
  }

  private static final long BATCH_CHARACTERS = 4 << 20;

  private final Spool spool = new Spool();
  private final Map<String, Pile> piles = new LinkedHashMap<>();
  private final boolean onePage;

  /** Single files are ballots for one page, whatever their names. */
  public BallotReader(Map<String, DocumentSet> voters) {
    voters.forEach((voter, set) -> piles.put(voter, new Pile(set.cursor())));
    onePage = voters.values().stream().allMatch(DocumentSet::single);
  }

  /** The next page; null after the last. */
  public @Nullable PageBallots next() {
    String id = null;
    Map<String, RawDocument> documents = new LinkedHashMap<>();
    for (Map.Entry<String, Pile> pile : piles.entrySet()) {
      RawDocument document =
          id == null || onePage ? pile.getValue().next() : pile.getValue().find(id);
      if (document != null) {
        id = id == null ? document.id() : id;
        documents.put(pile.getKey(), document);
      }
    }
    return id == null ? null : new PageBallots(id, documents);
  }

  /** Up to so many further pages; fewer when they are long, and none after the last. */
  public List<PageBallots> next(int most) {
    List<PageBallots> pages = new ArrayList<>();
    long characters = 0;
    while (pages.size() < most && characters < BATCH_CHARACTERS) {
      PageBallots page = next();
      if (page == null) {
        break;
      }
      pages.add(page);
      characters += page.documents().values().stream().mapToLong(raw -> raw.json().length()).sum();
    }
    return pages;
  }

  @Override
  public void close() {
    piles.values().forEach(pile -> pile.cursor.close());
    spool.close();
  }

  private final class Pile {
    private final DocumentSet.Cursor cursor;
    private final Map<String, Supplier<RawDocument>> waiting = new LinkedHashMap<>();

    Pile(DocumentSet.Cursor cursor) {
      this.cursor = cursor;
    }

    @Nullable RawDocument next() {
      return waiting.isEmpty() ? cursor.next() : find(waiting.keySet().iterator().next());
    }

    @Nullable RawDocument find(String id) {
      Supplier<RawDocument> kept = waiting.remove(id);
      if (kept != null) {
        return kept.get();
      }
      RawDocument document = cursor.next();
      while (document != null && !document.id().equals(id)) {
        RawDocument shell = document.withJson("");
        Supplier<byte[]> json = spool.keep(document.json().getBytes(UTF_8));
        waiting.put(document.id(), () -> shell.withJson(new String(json.get(), UTF_8)));
        document = cursor.next();
      }
      return document;
    }
  }
}
