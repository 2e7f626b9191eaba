package org.remblai.register.ledger;

import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Provenance;
import org.remblai.common.scope.Scope;

/** The pages that a figure of accuracy rests on: those scored, and the failed ones with truth. */
public final class Coverage {
  private Coverage() {}

  /** Such as "3 pages scored, 1 failed and counted as missed". */
  public static String words(Scope scope) {
    PageCounts pages = scope.corpus().pages();
    String scored = pages.scored() + (pages.scored() == 1 ? " page scored" : " pages scored");
    if (pages.failed() == 0) {
      return scored;
    }
    String failed = scored + ", " + pages.failed() + " failed";
    if (scope.truth() == null) {
      return failed;
    }
    Provenance provenance = scope.truth().provenance();
    // The scope does not count failed pages with truth. They are what the others leave over.
    long missed = provenance == null ? -1 : provenance.pages() - pages.scored();
    if (missed < 0
        || missed > pages.failed()
        || (missed > 0 && pages.learnt() + pages.waiting() > 0)) {
      return failed + " (counted as missed where there is truth)";
    }
    return missed == pages.failed()
        ? failed + " and counted as missed"
        : failed
            + (missed == 0 ? " with no truth" : " (" + missed + " with truth, counted as missed)");
  }
}
