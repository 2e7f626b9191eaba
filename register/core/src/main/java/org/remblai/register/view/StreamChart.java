package org.remblai.register.view;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.remblai.register.monitor.RunAlert;
import org.remblai.register.view.StreamView.StreamPage;

/**
 * A share on each of a run's last pages, with the true quality of those that have truth. Positions
 * are in the units of a drawing 1000 wide and 220 high.
 *
 * @param subject what the dots and the line show
 * @param line their moving mean, as the points of a polyline
 * @param recentFrom where the recent pages begin
 * @param changes where each alert's change seems to begin
 */
public record StreamChart(
    String subject,
    String first,
    String last,
    List<Trend.Tick> ticks,
    List<Dot> dots,
    String line,
    List<Dot> truths,
    double recentFrom,
    double recentWidth,
    List<Change> changes) {
  private static final double LEFT = 56;
  private static final double WIDTH = 934;
  private static final double BOTTOM = 192;
  private static final double HEIGHT = 168;
  private static final int SMOOTHING = 10;

  /** One page. */
  public record Dot(String page, double value, double x, double y) {}

  /** The beginning of one alert's change. */
  public record Change(long alert, double x) {}

  static StreamChart of(
      String subject,
      List<StreamPage> pages,
      int recent,
      Function<StreamPage, @Nullable Double> value,
      List<RunAlert> alerts) {
    StreamPage first = pages.get(0);
    StreamPage last = pages.get(pages.size() - 1);
    double step = WIDTH / (double) (last.position() - first.position());
    LongToDoubleFunction x =
        position -> Formats.round(LEFT + step * (double) (position - first.position()));
    List<Dot> dots = new ArrayList<>();
    List<Dot> truths = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (StreamPage page : pages) {
      double at = x.applyAsDouble(page.position());
      Double share = value.apply(page);
      if (share != null) {
        dots.add(new Dot(page.id(), share, at, y(share)));
        double mean =
            dots.subList(Math.max(0, dots.size() - SMOOTHING), dots.size()).stream()
                .mapToDouble(Dot::value)
                .average()
                .orElseThrow();
        line.append(at).append(',').append(y(mean)).append(' ');
      }
      Double quality = page.quality();
      if (quality != null) {
        truths.add(new Dot(page.id(), quality, at, y(quality)));
      }
    }
    double recentFrom = x.applyAsDouble(pages.get(pages.size() - recent).position());
    return new StreamChart(
        subject,
        first.id(),
        last.id(),
        List.of(0.0, 0.25, 0.5, 0.75, 1.0).stream()
            .map(tick -> new Trend.Tick(tick, y(tick)))
            .toList(),
        dots,
        line.toString().strip(),
        truths,
        recentFrom,
        Formats.round(LEFT + WIDTH - recentFrom),
        alerts.stream()
            .filter(one -> one.alert().since() >= first.position())
            .filter(one -> one.alert().since() <= last.position())
            .map(one -> new Change(one.id(), x.applyAsDouble(one.alert().since())))
            .toList());
  }

  private static double y(double share) {
    return Formats.round(BOTTOM - HEIGHT * share);
  }
}
