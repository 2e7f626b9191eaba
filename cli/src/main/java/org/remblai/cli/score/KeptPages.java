package org.remblai.cli.score;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.finding.PageScore;
import org.remblai.aligner.set.SetScorer;
import org.remblai.aligner.set.Slicer;
import org.remblai.common.document.Document;
import org.remblai.common.document.PageMeta;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.PageFractions;

/**
 * What {@code score} keeps of each page beside the sums. Each part is null unless an option needs
 * it.
 *
 * @param fractions the metrics of each page by its id, for an estimate
 * @param paired for the comparison with a baseline
 */
record KeptPages(
    @Nullable DetailsFile details,
    @Nullable Map<String, Map<String, Fraction>> fractions,
    @Nullable PageFractions paired,
    @Nullable Slicer slicer)
    implements SetScorer.Listener {
  @Override
  public void scored(Document truth, @Nullable Document prediction, PageScore score) {
    if (details != null) {
      details.add(truth.id(), requireNonNull(score.details()));
    }
    if (fractions != null) {
      fractions.put(truth.id(), score.metrics().metrics());
    }
    if (paired != null) {
      paired.add(truth.id(), score.metrics());
    }
    if (slicer != null) {
      slicer.add(
          truth.id(),
          PageMeta.merged(truth.meta(), prediction == null ? null : prediction.meta()),
          truth.data(),
          prediction == null || prediction.data().isNull() ? null : prediction.data(),
          score.metrics());
    }
  }

  @Override
  public void withoutTruth(Document prediction) {
    if (slicer != null) {
      slicer.addWithoutTruth(prediction.id(), PageMeta.merged(null, prediction.meta()));
    }
  }
}
