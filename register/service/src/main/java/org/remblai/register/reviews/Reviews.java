package org.remblai.register.reviews;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.NotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.StoredReport;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Listing;
import org.remblai.register.account.Accounts;
import org.remblai.register.account.OutcomesAccepted;
import org.remblai.register.account.Results;
import org.remblai.register.review.Confirmation;
import org.remblai.register.review.DecisionRequest;
import org.remblai.register.review.DoubtfulValue;
import org.remblai.register.review.PageDecisions;
import org.remblai.register.review.Publication;
import org.remblai.register.review.ReviewProgress;
import org.remblai.register.review.ReviewQuestion;
import org.remblai.register.review.Stage;
import org.remblai.register.tally.PageOutcome;
import org.remblai.service.event.Outcome;

/** The review of each run whose values carry a confidence. */
@ApplicationScoped
public class Reviews {
  /** A page's present report, with the decisions on its prediction. */
  public record Sheet(PageReport report, PageDecisions overlay) {}

  private final ReviewStore store;
  private final Accounts accounts;
  private final Results results;

  Reviews(ReviewStore store, Accounts accounts, Results results) {
    this.store = store;
    this.accounts = accounts;
    this.results = results;
  }

  /** Runs in the transaction that stores the outcomes, so the queue misses none of them. */
  void enqueue(@Observes OutcomesAccepted accepted) {
    Map<String, PageReport> rated = new HashMap<>();
    List<String> others = new ArrayList<>();
    for (Outcome outcome : accepted.outcomes()) {
      if (outcome.rated()) {
        rated.put(
            outcome.ticket().page(),
            StoredReport.read(requireNonNull(outcome.result()), requireNonNull(outcome.details())));
      } else {
        others.add(outcome.ticket().page());
      }
    }
    if (!rated.isEmpty() || store.holds(accepted.run())) {
      store.lock(accepted.run());
      store.refresh(accepted.run(), rated);
      store.drop(accepted.run(), others);
    }
  }

  public boolean exists(String run) {
    return store.holds(run);
  }

  /** The decisions on the pages of a run that have any, by page. */
  public Map<String, PageDecisions> overlays(String run) {
    return store.overlays(run);
  }

  /** The reviews of the latest runs, newest first. */
  public List<ReviewProgress> all() {
    return accounts.latest(Listing.SIZE).stream()
        .filter(totals -> exists(totals.run()))
        .map(totals -> store.progress(totals.run(), totals.scope()))
        .toList();
  }

  public ReviewProgress progress(String run) {
    return accounts
        .totals(run)
        .filter(totals -> exists(run))
        .map(totals -> store.progress(run, totals.scope()))
        .orElseThrow(
            () ->
                new NotFoundException(
                    "no run \"" + run + "\" has values with a confidence; see `remblai review`"));
  }

  /** A stretch of the open doubts, the lowest confidence first. */
  public List<ReviewQuestion> queue(String run, int from, int size) {
    List<ReviewStore.Place> places = store.queue(run, from, size);
    Map<String, Sheet> sheets =
        sheets(run, places.stream().map(ReviewStore.Place::page).distinct().toList());
    Map<String, List<DoubtfulValue>> open = new HashMap<>();
    sheets.forEach(
        (page, sheet) -> open.put(page, sheet.overlay().open(DoubtfulValue.of(sheet.report()))));
    List<ReviewQuestion> questions = new ArrayList<>();
    for (ReviewStore.Place place : places) {
      Sheet sheet = sheets.get(place.page());
      List<DoubtfulValue> doubts = open.getOrDefault(place.page(), List.of());
      // Someone else may have decided one since the places were read.
      if (sheet != null && place.nth() < doubts.size()) {
        questions.add(
            ReviewQuestion.of(
                place.page(), doubts.get(place.nth()).pointer(), sheet.report(), sheet.overlay()));
      }
    }
    return questions;
  }

  /** The first pages whose doubts are decided, and that wait to be read through. */
  public List<String> unread(String run, int most) {
    return store.pages(run, Stage.DECIDED, most);
  }

  public Sheet sheet(String run, String page) {
    return sheets(run, List.of(page)).values().stream()
        .findFirst()
        .orElseThrow(
            () ->
                new NotFoundException(
                    "run \"%s\" has no page \"%s\" with confidences; take the ids from `remblai review`"
                        .formatted(run, page)));
  }

  @Transactional
  void decide(String run, DecisionRequest ruling) {
    change(run, ruling.page(), sheet -> ruling.applyTo(sheet.overlay(), sheet.report().data()));
  }

  @Transactional
  void confirm(String run, Confirmation confirmation) {
    change(
        run,
        confirmation.page(),
        sheet -> {
          sheet.overlay().checkSeen(confirmation.prediction());
          return sheet.overlay().confirm(DoubtfulValue.of(sheet.report()));
        });
  }

  /**
   * Sends one batch of confirmed pages. If the answer is lost, sending it again changes nothing.
   */
  @Transactional
  Publication publish(String run, TruthPublisher truth) {
    store.lock(run);
    ReviewProgress progress = progress(run);
    List<String> pages = store.pages(run, Stage.CONFIRMED, Listing.SIZE);
    if (pages.isEmpty()) {
      throw new BadInputException(
          "run "
              + run
              + " has no confirmed page that lacks truth; read a page through and confirm it first");
    }
    Map<String, JsonNode> documents = new TreeMap<>();
    sheets(run, pages)
        .forEach(
            (page, sheet) -> documents.put(page, sheet.overlay().applyTo(sheet.report()).data()));
    int version = truth.fill(progress, documents);
    store.published(run, pages, version);
    return new Publication(version, pages, progress.toPublish() - pages.size());
  }

  private void change(String run, String page, Function<Sheet, PageDecisions> change) {
    store.lock(run);
    Sheet sheet = sheet(run, page);
    store.save(run, page, change.apply(sheet));
    store.refresh(run, Map.of(page, sheet.report()));
  }

  private Map<String, Sheet> sheets(String run, List<String> pages) {
    Map<String, PageReport> reports =
        results.held(run).stream()
            .flatMap(source -> results.pages(source, pages).stream())
            .filter(outcome -> outcome.report().rated())
            .collect(Collectors.toMap(PageOutcome::page, PageOutcome::report));
    Map<String, Sheet> sheets = new HashMap<>();
    store
        .overlays(run, reports)
        .forEach(
            (page, overlay) ->
                sheets.put(page, new Sheet(requireNonNull(reports.get(page)), overlay)));
    return sheets;
  }
}
