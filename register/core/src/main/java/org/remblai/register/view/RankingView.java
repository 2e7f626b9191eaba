package org.remblai.register.view;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.FigureName;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Metric;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.rank.RankedSystem;
import org.remblai.register.rank.Ranking;

/** The systems that were measured as {@code entry} was, each against every field. */
public record RankingView(LedgerEntry entry, Ranking ranking) {
  /** A system's figure for one field, and whether no other's is higher. */
  public record FieldFigure(@Nullable Double value, boolean best) {}

  /** One system. */
  public record SystemRow(
      RankedSystem system,
      MetricView headline,
      @Nullable Double whollyRight,
      List<FieldFigure> fields) {
    public @Nullable Double toBest() {
      return system.behindBest() == null ? null : -system.behindBest();
    }
  }

  public List<SystemRow> rows() {
    Map<FigureName, Double> best = new LinkedHashMap<>();
    for (String field : ranking.fieldNames()) {
      FigureName name = new FigureName(field, Metric.SOFT_F1.key());
      best.put(
          name,
          ranking.systems().stream()
              .map(system -> name.value(system.figures()))
              .filter(Objects::nonNull)
              .reduce(0.0, Math::max));
    }
    return ranking.systems().stream().map(system -> row(system, best)).toList();
  }

  private SystemRow row(RankedSystem system, Map<FigureName, Double> best) {
    Figures figures = system.figures();
    List<FieldFigure> fields = new ArrayList<>();
    best.forEach(
        (name, most) ->
            fields.add(
                new FieldFigure(
                    name.value(figures), most > 0 && most.equals(name.value(figures)))));
    return new SystemRow(
        system,
        MetricView.in(figures.metrics(), ranking.metric()),
        new FigureName(null, Metric.EXACT_RECORDS.key()).value(figures),
        fields);
  }
}
