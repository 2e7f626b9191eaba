package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.common.measure.FigureName;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.Totals;

/**
 * A voter that does better alone than the consensus does on pages that were left out of its fit.
 *
 * @param figure {@code soft_f1}, or the share of values that are right
 */
public record BetterVoter(String voter, String figure, double alone, double consensus) {
  /**
   * The voter with the highest {@code soft_f1} if that beats the consensus; else likewise by
   * values.
   */
  public static Optional<BetterVoter> find(
      Instrument instrument, List<CalibrationPage> pages, CalibrationFolds.Fitted fitted) {
    Scorer scorer = new Scorer(instrument);
    List<String> voters = fitted.calibration().mostAccurateFirst();
    return best(
            voters,
            Metric.SOFT_F1.key(),
            voter -> softF1(scorer, pages, page -> page.ballots().get(voter)),
            softF1(scorer, pages, page -> requireNonNull(fitted.pages().get(page.id())).data()))
        .or(
            () ->
                best(
                    voters,
                    "values right",
                    voter -> fitted.calibration().trackRecord().voter(voter).share(),
                    fitted.right().share()));
  }

  private static Optional<BetterVoter> best(
      List<String> voters,
      String figure,
      Function<String, @Nullable Double> alone,
      @Nullable Double consensus) {
    return Optional.ofNullable(consensus)
        .flatMap(
            voted ->
                voters.stream()
                    .map(
                        voter ->
                            new BetterVoter(
                                voter,
                                figure,
                                Objects.requireNonNullElse(alone.apply(voter), 0.0),
                                voted))
                    .filter(voter -> Reliability.rounded(voter.alone) > Reliability.rounded(voted))
                    .max(Comparator.comparingDouble(BetterVoter::alone)));
  }

  private static @Nullable Double softF1(
      Scorer scorer,
      List<CalibrationPage> pages,
      Function<CalibrationPage, @Nullable JsonNode> prediction) {
    Totals totals = new Totals();
    pages.forEach(page -> totals.add(scorer.score(page.truth(), prediction.apply(page)).metrics()));
    return new FigureName(null, Metric.SOFT_F1.key()).value(totals.figures());
  }
}
