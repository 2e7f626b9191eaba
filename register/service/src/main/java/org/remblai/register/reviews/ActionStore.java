package org.remblai.register.reviews;

import com.fasterxml.jackson.databind.JsonNode;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.remblai.register.review.Decision;
import org.remblai.register.review.PageDecisions;
import org.remblai.register.review.PageHistory;
import org.remblai.register.review.ReviewAction;
import org.remblai.register.review.Verdict;
import org.remblai.service.sql.Sql;

/** The history of each reviewed page. */
@Singleton
class ActionStore {
  private record ActionRow(
      String page,
      long id,
      String prediction,
      @Nullable String pointer,
      @Nullable Verdict verdict,
      @Nullable JsonNode value,
      @Nullable String author,
      @Nullable Instant madeAt) {
    ReviewAction action() {
      return new ReviewAction(
          id,
          prediction,
          pointer,
          verdict,
          value,
          author,
          madeAt == null ? null : madeAt.truncatedTo(ChronoUnit.SECONDS).toString());
    }
  }

  private record PredictionRow(String collection, String page, String digest, JsonNode data) {}

  /**
   * An action that is yet to be stored; see {@link ReviewAction}.
   *
   * @param prediction its digest
   */
  record NewAction(
      String collection,
      String page,
      String prediction,
      @Nullable String pointer,
      @Nullable Decision decision,
      @Nullable String author,
      @Nullable Instant madeAt) {}

  private final Sql sql;

  ActionStore(@DataSource("register") AgroalDataSource source) {
    this.sql = new Sql(source);
  }

  /** Gives the action's id. */
  long add(NewAction action) {
    Decision decision = action.decision();
    return sql.number(
        "insert into review_action (collection, page, prediction, pointer, verdict, value, author, made_at) values (?, ?, ?, ?, ?, ?, ?, ?) returning id",
        action.collection(),
        action.page(),
        action.prediction(),
        Sql.storable(action.pointer()),
        decision == null ? null : decision.verdict(),
        decision == null ? null : decision.value(),
        Sql.storable(action.author()),
        action.madeAt());
  }

  /** Keeps a prediction that is acted on, and gives its digest. */
  String keep(String collection, String page, JsonNode prediction) {
    String digest = PageDecisions.on(prediction).prediction();
    sql.insertOne(
        "review_prediction",
        new PredictionRow(collection, page, digest, prediction),
        "on conflict do nothing");
    return digest;
  }

  /** The history of each of these pages that has one. */
  Map<String, PageHistory> histories(String collection, Collection<String> pages) {
    Map<String, PageHistory> histories = new HashMap<>();
    Function<String, PageHistory> of =
        page ->
            histories.computeIfAbsent(
                page, first -> new PageHistory(new ArrayList<>(), new HashMap<>()));
    sql.forEach(
        "select * from review_action where collection = ? and page = any (?) order by id",
        ActionRow.class,
        row -> of.apply(row.page()).actions().add(row.action()),
        collection,
        pages.stream().map(Sql::storable).toList());
    if (!histories.isEmpty()) {
      sql.forEach(
          "select * from review_prediction where collection = ? and page = any (?)",
          PredictionRow.class,
          row -> of.apply(row.page()).predictions().put(row.digest(), row.data()),
          collection,
          List.copyOf(histories.keySet()));
    }
    return histories;
  }
}
