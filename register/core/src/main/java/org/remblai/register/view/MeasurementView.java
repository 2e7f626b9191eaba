package org.remblai.register.view;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.register.ledger.Citation;
import org.remblai.register.ledger.Standing;

/**
 * A measurement of the ledger, at its permanent link.
 *
 * @param citation null when it has no figure to cite
 * @param next the cursor of the next worst pages; null at the end
 * @param confident whether its values carry a confidence
 */
public record MeasurementView(
    Standing standing,
    @Nullable Citation citation,
    @Nullable Trend trend,
    List<PageListItem> pages,
    @Nullable String next,
    boolean confident) {

  public Summary summary() {
    return new Summary(
        standing.entry().scope(), standing.entry().figures(), standing.entry().outside() != null);
  }

  /** The measurement before this one in its series, as far as the trend shows; else null. */
  public @Nullable Long earlier() {
    return trend == null
        ? null
        : trend.points().stream()
            .map(point -> point.of().id())
            .filter(id -> id < standing.entry().id())
            .max(Long::compare)
            .orElse(null);
  }
}
