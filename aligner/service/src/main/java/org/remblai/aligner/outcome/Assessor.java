package org.remblai.aligner.outcome;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.PageScore;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.extractor.grounding.Grounder;
import org.remblai.extractor.grounding.Grounding;
import org.remblai.register.tally.Effort;
import org.remblai.register.tally.PageResult;
import org.remblai.register.tally.PageState;
import org.remblai.service.event.Ballot;
import org.remblai.service.event.Material;
import org.remblai.service.event.Outcome;
import org.remblai.service.event.PageExtracted;

/**
 * Makes a page's outcome: scored where there is truth, and grounded where there is a prediction.
 */
final class Assessor {
  private static final int RUNS_REMEMBERED = 64;

  private final LoadingCache<JsonNode, Scorer> scorers =
      Caffeine.newBuilder()
          .maximumSize(RUNS_REMEMBERED)
          .build(json -> new Scorer(Instrument.fromJson(json)));
  private final LoadingCache<JsonNode, Grounder> grounders =
      Caffeine.newBuilder()
          .maximumSize(RUNS_REMEMBERED)
          .build(json -> Grounder.of(Task.fromJson(json)));

  Outcome assess(PageExtracted page) {
    Ballot ballot = page.ballots().get(0);
    JsonNode data = ballot.data();
    if (data == null || data.isNull()) {
      return failed(page, Objects.requireNonNullElse(ballot.failure(), "its prediction is null"));
    }
    try {
      return ballot.learnt() ? learnt(page, ballot, data) : predicted(page, ballot, data);
    } catch (BadInputException e) {
      return failed(page, e.getMessage());
    }
  }

  private static Outcome learnt(PageExtracted page, Ballot ballot, JsonNode data) {
    ObjectNode details = details(page, null);
    details.set("prediction", data);
    details.set("grounding", ballot.grounding());
    return outcome(page, PageState.LEARNT, null, null, details);
  }

  private Outcome predicted(PageExtracted page, Ballot ballot, JsonNode data) {
    Material material = page.material();
    PageScore score = score(material, data);
    Grounding grounding =
        grounders
            .get(material.task().toJson())
            .ground(requireNonNull(material.page()), material.next(), data, ballot.grounding());
    Map<String, Fraction> metrics =
        new LinkedHashMap<>(score == null ? Map.of() : score.metrics().metrics());
    metrics.putAll(grounding.fractions());
    PageMetrics measured =
        new PageMetrics(metrics, score == null ? Map.of() : score.metrics().fields());
    ObjectNode details = details(page, score);
    details.set("prediction", data);
    details.set("grounding", grounding.values());
    details.set("omissions", Json.tree(grounding.omissions()));
    return outcome(
        page, score == null ? PageState.WITHOUT_TRUTH : PageState.SCORED, null, measured, details);
  }

  /**
   * With truth, a failed page counts as wholly missed, unless the truth itself cannot be scored.
   */
  private Outcome failed(PageExtracted page, String cause) {
    try {
      PageScore missed = score(page.material(), null);
      return outcome(
          page,
          PageState.FAILED,
          cause,
          missed == null ? null : missed.metrics(),
          details(page, missed));
    } catch (BadInputException e) {
      return outcome(
          page,
          PageState.FAILED,
          "its truth cannot be scored: " + e.getMessage(),
          null,
          details(page, null));
    }
  }

  private @Nullable PageScore score(Material material, @Nullable JsonNode prediction) {
    JsonNode truth = material.truth();
    return truth == null
        ? null
        : scorers.get(requireNonNull(material.instrument())).scoreWithDetails(truth, prediction);
  }

  private static ObjectNode details(PageExtracted page, @Nullable PageScore score) {
    Page source = page.material().page();
    Ballot ballot = page.ballots().get(0);
    ObjectNode details = Json.object().put("text", source == null ? null : source.text());
    details.set("truth", page.material().truth());
    details.set("problems", Json.tree(ballot.problems()));
    details.set("usage", ballot.usage());
    if (ballot.confidence() != null) {
      details.set("confidence", ballot.confidence());
    }
    return score == null
        ? details
        : details.setAll((ObjectNode) Json.tree(requireNonNull(score.details())));
  }

  private static @Nullable Effort effort(List<Ballot> ballots) {
    return ballots.stream()
        .map(Ballot::usage)
        .filter(Objects::nonNull)
        .map(usage -> Json.MAPPER.convertValue(usage, Effort.class))
        .reduce(Effort::plus)
        .orElse(null);
  }

  private static Outcome outcome(
      PageExtracted page,
      PageState state,
      @Nullable String cause,
      @Nullable PageMetrics metrics,
      JsonNode details) {
    List<JsonNode> models =
        page.ballots().stream().map(Ballot::model).filter(Objects::nonNull).toList();
    return Outcome.ended(
        page.ticket(),
        new PageResult(state, cause, metrics, models, effort(page.ballots())),
        page.fresh() ? page.ballots() : List.of(),
        details);
  }
}
