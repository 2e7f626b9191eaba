package org.remblai.cli.score;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.terminal.Table;
import org.remblai.common.measure.Difference;
import org.remblai.common.measure.FigureName;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.Scope;
import org.remblai.register.view.HtmlReport;

/**
 * A second system's predictions on the same pages, and by how much the first does better. A page
 * that either system learnt from is left out.
 *
 * @param regressions the figures that fell beyond noise; null unless that was asked
 */
record Baseline(
    Scope.MeasuredSystem system,
    @JsonIgnore List<Gain> gains,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<FigureName> regressions) {

  /** One figure of the baseline, and the first system's gain over it. */
  record Gain(FigureName name, Measure baseline, Difference gain) {}

  @JsonProperty
  Map<String, Measure> metrics() {
    return of(null, Gain::baseline);
  }

  @JsonProperty
  Map<String, Difference> difference() {
    return of(null, Gain::gain);
  }

  @JsonProperty("field_difference")
  Map<String, Map<String, Difference>> fieldDifference() {
    Map<String, Map<String, Difference>> fields = new TreeMap<>();
    gains.stream()
        .map(gain -> gain.name().field())
        .filter(Objects::nonNull)
        .forEach(field -> fields.put(field, of(field, Gain::gain)));
    return fields;
  }

  private <T> Map<String, T> of(@Nullable String field, Function<Gain, T> part) {
    Map<String, T> metrics = new LinkedHashMap<>();
    gains.stream()
        .filter(gain -> Objects.equals(gain.name().field(), field))
        .forEach(gain -> metrics.put(gain.name().metric(), part.apply(gain)));
    return metrics;
  }

  /** A clause for each regression. */
  List<String> failures() {
    return gains.stream()
        .filter(this::regressed)
        .map(
            gain ->
                "%s is worse than in %s beyond noise, by %s"
                    .formatted(
                        gain.name(),
                        system.name(),
                        Report.figure(Math.abs(requireNonNull(gain.gain().value())))))
        .toList();
  }

  Table table() {
    Table table =
        new Table().row("metric", system.name(), "gain over it", "95% interval, paired", "");
    for (Gain gain : gains) {
      table.row(
          gain.name(),
          Report.figure(gain.baseline().value()),
          Report.figure(gain.gain().value()),
          Report.interval(gain.gain().interval(), gain.gain().noInterval()),
          regressed(gain) ? "regression" : "");
    }
    return table;
  }

  List<HtmlReport.BaselineRow> rows() {
    return gains.stream()
        .map(
            gain ->
                new HtmlReport.BaselineRow(
                    system.name(),
                    gain.name().toString(),
                    gain.name().metric(),
                    gain.baseline(),
                    gain.gain()))
        .toList();
  }

  private boolean regressed(Gain gain) {
    return regressions != null && regressions.contains(gain.name());
  }
}
