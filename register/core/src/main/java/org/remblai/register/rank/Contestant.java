package org.remblai.register.rank;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.FigureName;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.PageFractions;
import org.remblai.common.scope.Scope;
import org.remblai.register.cost.Cost;

/**
 * One system's figures, on the way to a {@link Ranking}.
 *
 * @param measurement its entry in the ledger, if it has one
 * @param pages its headline, page by page
 */
public record Contestant(
    @Nullable Long measurement,
    Scope scope,
    Figures figures,
    @Nullable Cost cost,
    PageFractions pages) {
  /** The figures that may be a headline. */
  private static final List<FigureName> HEADLINES =
      Stream.of(Metric.SOFT_F1, Metric.RECALL_INCLUSION)
          .map(metric -> new FigureName(null, metric.key()))
          .toList();

  /** What its pages are to be added to. */
  public static PageFractions noPages() {
    return new PageFractions(HEADLINES);
  }

  Optional<FigureName> headline() {
    return HEADLINES.stream().filter(name -> name.in(figures) != null).findFirst();
  }

  /** One with nothing to count comes after all others. */
  double value() {
    return headline().map(name -> name.value(figures)).orElse(-1.0);
  }
}
