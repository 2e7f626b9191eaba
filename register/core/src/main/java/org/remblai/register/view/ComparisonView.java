package org.remblai.register.view;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Measure;
import org.remblai.common.scope.Divergence;
import org.remblai.common.scope.Part;
import org.remblai.register.explain.Explanation;
import org.remblai.register.explain.SystemEffect;
import org.remblai.register.ledger.Standing;

/** Two measurements side by side, and what the change between them is owed to. */
public record ComparisonView(Standing a, Standing b, Explanation explanation) {

  /**
   * What one part of the scope is owed, drawn from an axis in the middle.
   *
   * @param start where its bar starts, as a share of the width; {@code length} is one too
   */
  public record Share(Part part, double value, double start, double length) {}

  /** A metric that both have. */
  public record Both(String key, @Nullable Double a, @Nullable Double b, @Nullable Double change) {}

  /** One thing in which the scopes differ. */
  public record Change(String key, String from, String to) {}

  public List<Share> shares() {
    Explanation.Shares shares = explanation.shares();
    if (shares == null) {
      return List.of();
    }
    List<Map.Entry<Part, Double>> owed =
        List.of(
            Map.entry(Part.SYSTEM, shares.system()),
            Map.entry(Part.TRUTH, shares.truth()),
            Map.entry(Part.INSTRUMENT, shares.instrument()),
            Map.entry(Part.CORPUS, shares.corpus()));
    double width =
        2
            * Math.max(
                0.01, owed.stream().mapToDouble(part -> Math.abs(part.getValue())).max().orElse(0));
    return owed.stream()
        .map(
            part ->
                new Share(
                    part.getKey(),
                    part.getValue(),
                    0.5 + Math.min(0, part.getValue()) / width,
                    Math.abs(part.getValue()) / width))
        .toList();
  }

  public SystemEffect effect() {
    return SystemEffect.of(explanation);
  }

  /** The style of the notice that leads the page. Only a sure gain of the system's is good news. */
  public String tone() {
    return switch (effect()) {
      case BETTER -> "good";
      case WORSE -> "bad";
      case PERHAPS_BETTER, PERHAPS_WORSE -> "warn";
      case NONE, UNKNOWN -> "";
    };
  }

  public MetricView figureOfA() {
    return new MetricView(explanation.metric(), explanation.a().measure());
  }

  public MetricView figureOfB() {
    return new MetricView(explanation.metric(), explanation.b().measure());
  }

  public List<Both> metrics() {
    List<Both> metrics = new ArrayList<>();
    a.entry()
        .metrics()
        .forEach(
            (key, ours) -> {
              Measure theirs = b.entry().metrics().get(key);
              if (theirs != null) {
                Double change =
                    ours.value() == null || theirs.value() == null
                        ? null
                        : theirs.value() - ours.value();
                metrics.add(new Both(key, ours.value(), theirs.value(), change));
              }
            });
    return metrics;
  }

  public List<Change> changes() {
    return explanation.differs().stream()
        .map(
            change ->
                new Change(
                    change.key(), Divergence.words(change.from()), Divergence.words(change.to())))
        .toList();
  }
}
