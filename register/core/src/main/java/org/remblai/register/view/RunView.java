package org.remblai.register.view;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.scope.PageCounts;
import org.remblai.register.ledger.LedgerEntry;
import org.remblai.register.ledger.LiveTotals;
import org.remblai.register.monitor.RunAlert;
import org.remblai.register.review.ReviewProgress;

/**
 * What the register knows of a run. The browser asks ocr-ingest for its state and its failures.
 *
 * @param next the cursor of the next worst pages; null at the end
 * @param review null when its values carry no confidence
 * @param entry the measurement that holds the totals; null while they are partial
 * @param stream null while it has too few pages
 */
public record RunView(
    LiveTotals totals,
    List<PageListItem> pages,
    @Nullable String next,
    @Nullable ReviewProgress review,
    @Nullable LedgerEntry entry,
    List<RunAlert> alerts,
    @Nullable StreamView stream) {

  /** A run as a line of the list of runs. */
  public static RunView line(LiveTotals totals) {
    return new RunView(totals, List.of(), null, null, null, List.of(), null);
  }

  public Summary summary() {
    return new Summary(totals.scope(), totals.figures(), false);
  }

  public long ended() {
    PageCounts pages = totals.scope().corpus().pages();
    return pages.scored() + pages.failed() + pages.withoutTruth() + pages.learnt();
  }

  public long total() {
    return ended() + Math.max(0, totals.scope().corpus().pages().waiting());
  }
}
