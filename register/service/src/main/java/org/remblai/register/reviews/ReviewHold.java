package org.remblai.register.reviews;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.remblai.register.review.Hold;
import org.remblai.service.sql.Sql;

/** The stored form of a {@link Hold}. It lapses unless it is asked for again. */
@Entity
public class ReviewHold extends PanacheEntityBase {
  private static final Duration LASTS = Duration.ofMinutes(2);

  @Id public String reviewer;
  public String collection;
  public String page;
  public String pointer;
  public Instant expiresAt;

  /** What the others are looking at. */
  static List<Hold> ofOthers(String collection, String reviewer) {
    return ReviewHold.<ReviewHold>list(
            "collection = ?1 and reviewer <> ?2 and expiresAt > ?3",
            collection,
            Sql.storable(reviewer),
            Instant.now())
        .stream()
        .map(held -> new Hold(held.reviewer, held.page, held.pointer))
        .toList();
  }

  /** Gives a reviewer this value in place of the last. */
  static void take(String collection, Hold hold) {
    ReviewHold row = new ReviewHold();
    row.reviewer = hold.reviewer();
    row.collection = collection;
    row.page = hold.page();
    row.pointer = hold.pointer();
    row.expiresAt = Instant.now().plus(LASTS);
    delete(
        "reviewer = ?1 or (collection = ?2 and expiresAt < ?3)",
        row.reviewer,
        collection,
        Instant.now());
    row.persist();
  }
}
