package org.remblai.aligner.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.voting.Calibration;
import org.remblai.aligner.voting.Voting;
import org.remblai.assessment.report.PageAssessor;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.Prediction;
import org.remblai.assessment.report.StoredReport;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;
import org.remblai.common.json.Packed;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.task.Task;
import org.remblai.service.event.Event;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.PageExtracted;
import org.remblai.service.event.WorkInputs;

/** Turns a page's ballots into its outcome, with the assessor and the vote of its run. */
final class OutcomeMaker {
  private static final int RUNS_REMEMBERED = 64;

  /** A run's task never changes, but its instrument may. */
  private record Setup(String run, @Nullable JsonNode instrument) {}

  private record PanelVote(Voting voting, Set<String> fittedOn) {}

  private final Cache<Setup, PageAssessor> assessors =
      Caffeine.newBuilder().maximumSize(RUNS_REMEMBERED).build();
  private final Cache<String, PanelVote> panels =
      Caffeine.newBuilder().maximumSize(RUNS_REMEMBERED).build();

  Outcome outcome(PageExtracted page) {
    if (page.fresh()
        && page.ballots().stream().anyMatch(ballot -> !ballot.headings().open().isEmpty())) {
      return Outcome.awaitingHeadings(page.ticket(), page.ballots());
    }
    PageReport report;
    try {
      report = assess(page, prediction(page));
    } catch (UnreachableException embeddingsDown) {
      // To wait here would hold up every run. The ballots are kept, so another run asks no model.
      report =
          assess(page, Prediction.of(Ballot.failed(String.valueOf(embeddingsDown.getMessage()))));
    }
    byte[] details = Json.bytes(StoredReport.of(report));
    if (details.length > Event.PART_LIMIT) {
      report =
          report.dropping(
              "the details weigh %s bytes, and the limit is %s"
                  .formatted(details.length, Event.PART_LIMIT));
      details = Json.bytes(StoredReport.of(report));
    }
    return new Outcome(
        page.ticket(),
        report.result(),
        null,
        page.fresh() ? page.ballots() : List.of(),
        Packed.of(details),
        report.rated());
  }

  private PageReport assess(PageExtracted page, Prediction prediction) {
    WorkInputs inputs = page.material();
    return assessor(page)
        .assessOrFail(
            inputs.page(), inputs.next(), inputs.truth(), prediction.orLearnt(inputs.setApart()));
  }

  private PageAssessor assessor(PageExtracted page) {
    JsonNode instrument = page.material().instrument();
    return assessors.get(
        new Setup(page.ticket().run(), instrument),
        unused ->
            new PageAssessor(
                page.material().task(),
                instrument == null ? null : Instrument.fromJson(instrument)));
  }

  private Prediction prediction(PageExtracted page) {
    WorkInputs.Vote vote = page.material().vote();
    // A ballot that no voter cast is a failure of the page itself.
    if (vote == null || page.ballots().stream().anyMatch(ballot -> ballot.voter() == null)) {
      return Prediction.of(page.ballots().get(0));
    }
    try {
      PanelVote panel =
          panels.get(page.ticket().run(), run -> panel(page.material().task(), vote.calibration()));
      return Prediction.of(
              Stream.concat(page.ballots().stream(), vote.imported().stream()).toList(),
              panel.voting()::vote)
          .orLearnt(panel.fittedOn().contains(page.ticket().page()));
    } catch (BadInputException e) {
      return Prediction.of(Ballot.failed(e.getMessage()));
    }
  }

  /** The vote is not told the run's instrument, which the truth had a part in. */
  private static PanelVote panel(Task task, @Nullable JsonNode stored) {
    Calibration calibration = stored == null ? null : Calibration.fromJson(stored);
    return new PanelVote(
        Voting.of(task, calibration), calibration == null ? Set.of() : calibration.pages());
  }
}
