package org.remblai.register.view;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.measure.Interval;
import org.remblai.common.scope.Scope;
import org.remblai.register.ledger.Standing;
import org.remblai.register.ledger.TrendPoint;

/**
 * One metric of one series over its measurements, which are evenly spaced. Positions are in the
 * units of a drawing 560 wide and 190 high.
 *
 * @param scope that of the series' latest measurement
 */
public record Trend(
    Scope scope, String series, String metric, List<Tick> ticks, List<Point> points) {
  private static final double LEFT = 64;
  private static final double WIDTH = 476;
  private static final double BOTTOM = 160;
  private static final double HEIGHT = 136;
  private static final int LABELS = 10;

  /** A value on the vertical axis. */
  public record Tick(double value, double y) {}

  /**
   * One measurement.
   *
   * @param before the point that the line comes from; null where no line leads here
   * @param change what changed since the result before; empty if only the figure did, or if this is
   *     no result
   * @param stands whether it is a result of the system, and so on the line
   */
  public record Point(
      TrendPoint of,
      double x,
      double y,
      double low,
      double high,
      @Nullable Point before,
      String change,
      boolean stands,
      boolean labelled) {}

  /**
   * The trend of measurements of one series, oldest first; empty when under two have the metric.
   */
  public static Optional<Trend> of(List<Standing> series, String metric) {
    List<TrendPoint> measured =
        TrendPoint.of(series, metric).stream()
            .filter(point -> point.measure().value() != null)
            .toList();
    if (measured.size() < 2) {
      return Optional.empty();
    }
    double least = measured.stream().mapToDouble(point -> span(point).low()).min().orElse(0);
    double most = measured.stream().mapToDouble(point -> span(point).high()).max().orElse(1);
    double step = step(Math.max(most - least, 0.02));
    double top = Math.max(step, Math.ceil(most / step - 1e-9) * step);
    double bottom = Math.min(top - step, Math.floor(least / step) * step);
    DoubleUnaryOperator y =
        value -> Formats.round(BOTTOM - HEIGHT * (value - bottom) / (top - bottom));
    List<Point> points = new ArrayList<>();
    Point last = null;
    Set<Long> results =
        series.stream()
            .filter(Standing::wasResult)
            .map(one -> one.entry().id())
            .collect(Collectors.toSet());

    for (TrendPoint point : measured) {
      int index = points.size();
      boolean stands = results.contains(point.id());
      boolean broken = point.truthChanged() || point.corpusChanged();
      Point placed =
          new Point(
              point,
              Formats.round(LEFT + WIDTH * (index + 0.5) / measured.size()),
              y.applyAsDouble(requireNonNull(point.measure().value())),
              y.applyAsDouble(span(point).low()),
              y.applyAsDouble(span(point).high()),
              broken ? null : last,
              stands ? change(point) : "",
              stands,
              (measured.size() - 1 - index) % (1 + (measured.size() - 1) / LABELS) == 0);
      points.add(placed);
      if (placed.stands()) {
        last = placed;
      }
    }
    Standing latest = series.get(series.size() - 1);
    List<Tick> ticks =
        LongStream.rangeClosed(Math.round(bottom / step), Math.round(top / step))
            .mapToObj(i -> new Tick((double) i * step, y.applyAsDouble((double) i * step)))
            .toList();
    return Optional.of(new Trend(latest.entry().scope(), latest.series(), metric, ticks, points));
  }

  private static String change(TrendPoint point) {
    return (point.truthChanged() ? "T" : "")
        + (point.corpusChanged() ? "C" : "")
        + (point.systemChanged() ? "S" : "");
  }

  private static Interval span(TrendPoint point) {
    double value = requireNonNull(point.measure().value());
    return Objects.requireNonNullElse(point.measure().interval(), new Interval(value, value));
  }

  /** A round step that cuts the range into at most four. */
  private static double step(double range) {
    double unit = Math.pow(10, Math.floor(Math.log10(range / 4)));
    return DoubleStream.of(1, 2, 2.5, 5)
        .map(k -> k * unit)
        .filter(step -> 4 * step >= range)
        .findFirst()
        .orElse(10 * unit);
  }
}
