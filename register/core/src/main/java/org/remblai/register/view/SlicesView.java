package org.remblai.register.view;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.set.Slice;
import org.remblai.aligner.set.Slices;
import org.remblai.common.measure.Metric;
import org.remblai.register.ledger.QuotedFigures;
import org.remblai.register.ledger.Standing;

/**
 * A measurement's figures for each value of a key.
 *
 * @param problem why there are none, if the key was refused
 */
public record SlicesView(Standing standing, Slices slices, @Nullable String problem) {
  /** One slice, with the {@code soft_f1} of each field. */
  public record SliceRow(
      Slice slice, MetricView headline, MetricView whollyRight, List<MetricView> fields) {}

  public String metric() {
    return QuotedFigures.headline(standing.entry().figures()).orElse(Metric.SOFT_F1.key());
  }

  public Set<String> fieldNames() {
    return standing.entry().figures().fields().keySet();
  }

  public List<SliceRow> rows() {
    return slices.slices().stream()
        .map(
            slice ->
                new SliceRow(
                    slice,
                    MetricView.in(slice.metrics(), metric()),
                    MetricView.in(slice.metrics(), Metric.EXACT_RECORDS.key()),
                    fieldNames().stream()
                        .map(
                            field ->
                                MetricView.in(
                                    slice.fields().getOrDefault(field, Map.of()),
                                    Metric.SOFT_F1.key()))
                        .toList()))
        .toList();
  }
}
