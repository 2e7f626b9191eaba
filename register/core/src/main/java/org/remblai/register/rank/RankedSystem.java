package org.remblai.register.rank;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Uncompared;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Scope;
import org.remblai.register.cost.Cost;

/**
 * One row of a {@link Ranking}.
 *
 * @param measurement its entry in the ledger, if it has one
 * @param behindBest the best system's headline less its own, on the pages that both have
 * @param behindBestInterval the paired 95% interval of that, with no correction
 * @param pValue two-sided, and corrected for the number of pairs of systems
 * @param tiedWithBest whether these pages cannot tell it from the best
 * @param cost null where its predictions do not say what they took
 */
public record RankedSystem(
    String name,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long measurement,
    Map<String, Measure> metrics,
    Map<String, Map<String, Measure>> fields,
    @Nullable Double behindBest,
    @Nullable Interval behindBestInterval,
    @JsonProperty("p_value") double pValue,
    boolean tiedWithBest,
    @Nullable Cost cost,
    Scope scope,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Uncompared uncompared) {
  public Figures figures() {
    return new Figures(metrics, fields, List.of(), uncompared);
  }

  /** What it lacks, such as "no prediction for 3 pages, which count as missed". */
  public List<String> gaps() {
    PageCounts pages = scope.corpus().pages();
    List<String> gaps = new ArrayList<>();
    if (pages.failed() > 0) {
      gaps.add(
          "no prediction for %d of its pages; those with truth count as missed"
              .formatted(pages.failed()));
    }
    if (pages.learnt() > 0) {
      gaps.add(
          "learnt from %d of its pages, which its figures leave out".formatted(pages.learnt()));
    }
    if (pages.waiting() > 0) {
      gaps.add("%d of its pages were still waiting".formatted(pages.waiting()));
    }
    return gaps;
  }
}
