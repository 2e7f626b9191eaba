package org.remblai.assessment.blame;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.finding.Differences;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.PageEvidence;
import org.remblai.aligner.finding.PageScore;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.aligner.statement.Verbs;
import org.remblai.assessment.grounding.Grounder;
import org.remblai.assessment.grounding.Grounding;
import org.remblai.assessment.grounding.PageGrounder;
import org.remblai.assessment.sweep.Sentence;
import org.remblai.assessment.sweep.Sweep;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.page.Page;
import org.remblai.common.passage.Spread;
import org.remblai.common.task.Task;

/**
 * Scores a page with its OCR at hand: it grounds the prediction, compares it with the truth, and
 * says whose fault each difference is. It asks no model. Any number of threads may share it.
 */
public final class Examiner {
  private final Sweep sweep;
  private final Grounder grounder;
  private final @Nullable Instrument instrument;
  private final @Nullable Scorer scorer;

  /** The instrument may be null only while no page has truth. */
  public Examiner(Task task, @Nullable Instrument instrument) {
    this.instrument = instrument;
    sweep = new Sweep(Verbs.of(task));
    grounder = Grounder.of(task);
    scorer = instrument == null ? null : new Scorer(instrument, task);
  }

  /**
   * Examines one page.
   *
   * @param page null when its OCR is not at hand; it is then scored, but records get no blame
   * @param next the neighbouring page, where the last entry may go on
   * @param prediction null for a failed page, which is wholly missed
   * @param known the grounding that came with the prediction, if any
   * @throws BadInputException for a document that cannot be scored
   */
  public Examination examine(
      @Nullable Page page,
      @Nullable Page next,
      @Nullable JsonNode truth,
      @Nullable JsonNode prediction,
      @Nullable JsonNode known) {
    PageGrounder tracer = page == null ? null : grounder.tracer(new Spread(page, next));
    Grounding grounding =
        tracer == null || prediction == null ? null : tracer.ground(prediction, known);
    if (truth == null) {
      return new Examination(
          grounding == null ? null : new PageMetrics(grounding.fractions(), Map.of()),
          null,
          grounding);
    }
    PageEvidence witness =
        page == null || tracer == null ? null : witness(page, tracer, truth, prediction, grounding);
    PageScore score = requireNonNull(scorer).scoreWithDetails(truth, prediction, witness);
    Map<String, Fraction> metrics = new LinkedHashMap<>(score.metrics().metrics());
    metrics.putAll(grounding == null ? Map.of() : grounding.fractions());
    return new Examination(
        new PageMetrics(metrics, score.metrics().fields(), score.metrics().blame()),
        score.details(),
        grounding);
  }

  private PageEvidence witness(
      Page page,
      PageGrounder tracer,
      JsonNode truth,
      @Nullable JsonNode prediction,
      @Nullable Grounding grounding) {
    Instrument compared = requireNonNull(instrument);
    return new PageEvidence() {
      @Override
      public List<Finding> examine(Differences differences) {
        return new RecordBlame(
                differences,
                new GroundedValues(compared, truth, tracer.ground(truth, null)),
                prediction == null || grounding == null
                    ? GroundedValues.none(compared)
                    : new GroundedValues(compared, prediction, grounding))
            .findings();
      }

      @Override
      public List<String> swept() {
        return sweep.sentences(page).stream()
            .filter(Sentence::hasVerb)
            .map(Sentence::text)
            .toList();
      }
    };
  }
}
