package org.remblai.register.view;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.register.ledger.Citation;
import org.remblai.register.ledger.Standing;

/**
 * A measurement of the ledger, at its permanent link.
 *
 * @param citation null when it has no figure to cite
 * @param earlier the last result before it in its series; null when there is none
 * @param next the cursor of the next worst pages; null at the end
 * @param confident whether its values carry a confidence
 */
public record MeasurementView(
    Standing standing,
    @Nullable Citation citation,
    @Nullable Trend trend,
    @Nullable Long earlier,
    List<PageListItem> pages,
    @Nullable String next,
    boolean confident) {

  public Summary summary() {
    return new Summary(
        standing.entry().scope(), standing.entry().figures(), standing.entry().outside() != null);
  }
}
