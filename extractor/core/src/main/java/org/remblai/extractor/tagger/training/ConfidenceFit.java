package org.remblai.extractor.tagger.training;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.voting.Acceptance;
import org.remblai.aligner.voting.Reliability;
import org.remblai.extractor.tagger.rule.ConfidenceCurve;

/**
 * A tagger's confidence, calibrated on the values of the pages that its folds left out.
 *
 * @param reliability of those values, each under a curve fitted without its own fold
 */
public record ConfidenceFit(
    @JsonIgnore ConfidenceCurve curve, Reliability.Summary reliability, Acceptance acceptance) {
  private static final int FEWEST_VALUES = 20;

  /**
   * A value that is more likely wrong than right is never accepted, however good the others are.
   */
  private static final double LIKELY = 0.5;

  /** A fit takes no more values than this, which bounds its time. */
  private static final int MOST_VALUES = 10_000;

  /** Null when there are too few values. */
  static @Nullable ConfidenceFit of(List<CrossValidation.HeldOut> pages, double precision) {
    if (pages.stream().mapToInt(page -> page.values().size()).sum() < FEWEST_VALUES) {
      return null;
    }
    Map<Integer, ConfidenceCurve> without = new HashMap<>();
    Reliability reliability = new Reliability();
    List<Acceptance.Trial> trials = new ArrayList<>();
    for (int number = 0; number < pages.size(); number++) {
      CrossValidation.HeldOut page = pages.get(number);
      ConfidenceCurve curve =
          without.computeIfAbsent(
              page.fold(), fold -> fit(pages.stream().filter(other -> other.fold() != fold)));
      for (ConfidenceCurve.Trial value : page.values()) {
        double confidence = curve.confidence(value.evidence());
        reliability.add(confidence, value.right());
        trials.add(
            new Acceptance.Trial(
                page.fold(), number, confidence < LIKELY ? 0 : confidence, value.right()));
      }
    }
    Acceptance acceptance = Acceptance.of(trials, precision);
    return new ConfidenceFit(
        fit(pages.stream()).accepting(acceptance.threshold()), reliability.summary(), acceptance);
  }

  private static ConfidenceCurve fit(Stream<CrossValidation.HeldOut> pages) {
    List<ConfidenceCurve.Trial> values =
        new ArrayList<>(pages.flatMap(page -> page.values().stream()).toList());
    Collections.shuffle(values, new Random(0));
    return ConfidenceCurve.fit(values.subList(0, Math.min(values.size(), MOST_VALUES)));
  }
}
