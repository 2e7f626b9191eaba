package org.remblai.aligner.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.voting.Calibration;
import org.remblai.aligner.voting.Voting;
import org.remblai.assessment.blame.Examination;
import org.remblai.assessment.blame.Examiner;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.outcome.Effort;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.outcome.PageState;
import org.remblai.common.page.Page;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.PageExtracted;
import org.remblai.service.event.WorkInputs;

/**
 * Makes a page's outcome: voted where there is a panel, grounded, and scored where there is truth.
 */
final class Assessor {
  private static final int RUNS_REMEMBERED = 64;

  /** A run's task never changes, and its instrument only from none to one. */
  private record Setup(String run, boolean hasInstrument) {}

  private record Election(Voting voting, Set<String> fittedOn) {}

  private final Cache<Setup, Examiner> examiners =
      Caffeine.newBuilder().maximumSize(RUNS_REMEMBERED).build();
  private final Cache<String, Election> elections =
      Caffeine.newBuilder().maximumSize(RUNS_REMEMBERED).build();

  Outcome assess(PageExtracted page) {
    Prediction prediction = predict(page);
    try {
      return examine(page, prediction);
    } catch (BadInputException unusable) {
      // With truth, a failed page counts as wholly missed, unless the truth itself is at fault.
      try {
        return examine(page, prediction.failing(unusable.getMessage()));
      } catch (BadInputException e) {
        return outcome(
            page,
            prediction.failing("its truth cannot be scored: " + e.getMessage()),
            new Examination(null, null, null));
      }
    }
  }

  private Prediction predict(PageExtracted page) {
    WorkInputs.Vote vote = page.material().vote();
    // A ballot that no voter cast is a failure of the page itself.
    if (vote == null || page.ballots().stream().anyMatch(ballot -> ballot.voter() == null)) {
      return Prediction.of(page.ballots().get(0));
    }
    try {
      Election election =
          elections.get(
              page.ticket().run(), run -> election(page.material().task(), vote.calibration()));
      return Prediction.of(
          Stream.concat(page.ballots().stream(), vote.imported().stream()).toList(),
          election.voting(),
          election.fittedOn().contains(page.ticket().page()));
    } catch (BadInputException e) {
      return Prediction.of(Ballot.failed(e.getMessage()));
    }
  }

  /** The vote is not told the run's instrument, which the truth had a part in. */
  private static Election election(Task task, @Nullable JsonNode stored) {
    Calibration calibration = stored == null ? null : Calibration.fromJson(stored);
    return new Election(
        Voting.of(task, null, calibration), calibration == null ? Set.of() : calibration.pages());
  }

  private Outcome examine(PageExtracted page, Prediction prediction) {
    WorkInputs material = page.material();
    JsonNode instrument = material.instrument();
    Examiner examiner =
        examiners.get(
            new Setup(page.ticket().run(), instrument != null),
            unused ->
                new Examiner(
                    material.task(), instrument == null ? null : Instrument.fromJson(instrument)));
    JsonNode truth = state(material, prediction) == PageState.LEARNT ? null : material.truth();
    return outcome(
        page,
        prediction,
        examiner.examine(
            material.page(), material.next(), truth, prediction.data(), prediction.grounding()));
  }

  private static PageState state(WorkInputs material, Prediction prediction) {
    if (material.setApart() || prediction.learnt()) {
      return PageState.LEARNT;
    }
    if (prediction.data() == null) {
      return PageState.FAILED;
    }
    return material.truth() == null ? PageState.WITHOUT_TRUTH : PageState.SCORED;
  }

  private static Outcome outcome(
      PageExtracted page, Prediction prediction, Examination examination) {
    PageState state = state(page.material(), prediction);
    List<JsonNode> models =
        page.ballots().stream().map(Ballot::model).filter(Objects::nonNull).distinct().toList();
    return Outcome.ended(
        page.ticket(),
        new PageResult(
            state,
            prediction.failure(),
            state == PageState.LEARNT ? null : examination.metrics(),
            models,
            effort(page.ballots())),
        page.fresh() ? page.ballots() : List.of(),
        details(page.material(), prediction, examination));
  }

  private static ObjectNode details(
      WorkInputs material, Prediction prediction, Examination examination) {
    Page source = material.page();
    ObjectNode details = Json.object().put("text", source == null ? null : source.text());
    details.set("truth", material.truth());
    details.set("prediction", prediction.data());
    Settings records = material.task().compare().get("records");
    if (material.instrument() == null && records.present()) {
      // Until truth settles an instrument, only the task can tell an export where the records are.
      details.set("records", records.json());
    }
    details.setAll(prediction.remarks());
    return details.setAll(examination.toJson());
  }

  private static @Nullable Effort effort(List<Ballot> ballots) {
    return ballots.stream()
        .map(Ballot::usage)
        .filter(Objects::nonNull)
        .map(usage -> Json.MAPPER.convertValue(usage, Effort.class))
        .reduce(Effort::plus)
        .orElse(null);
  }
}
