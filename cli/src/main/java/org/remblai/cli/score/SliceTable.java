package org.remblai.cli.score;

import java.util.List;
import java.util.Objects;
import org.remblai.aligner.set.Slice;
import org.remblai.aligner.set.Slices;
import org.remblai.cli.terminal.Table;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;

/** The figures of {@code --by}, for {@code score} and for a measurement of the register. */
public final class SliceTable {
  private SliceTable() {}

  public static Table of(Slices all) {
    List<Slice> slices = all.slices();
    String headline =
        slices.stream()
            .flatMap(slice -> slice.metrics().keySet().stream())
            .findFirst()
            .orElse(Metric.SOFT_F1.key());
    Table table =
        new Table()
            .row(
                all.by(),
                "pages",
                headline,
                "95% interval",
                Metric.EXACT_RECORDS.key(),
                "weakest field");
    for (Slice slice : slices) {
      Measure measure = slice.metrics().getOrDefault(headline, Measure.none("no page has truth"));
      Measure exact = slice.metrics().get(Metric.EXACT_RECORDS.key());
      table.row(
          Objects.requireNonNullElse(slice.value(), "(no value)"),
          slice.pages(),
          Report.figure(measure.value()),
          Report.interval(measure.interval(), measure.noInterval()),
          Report.figure(exact == null ? null : exact.value()),
          slice
              .weakestField()
              .map(field -> field.getKey() + " " + Report.figure(field.getValue()))
              .orElse("-"));
    }
    return table;
  }
}
