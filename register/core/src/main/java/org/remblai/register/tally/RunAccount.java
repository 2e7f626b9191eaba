package org.remblai.register.tally;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.remblai.common.outcome.Expectation;
import org.remblai.common.scope.Scope;

/**
 * Decides which outcomes a run counts, and when its figures go into the ledger. Announcements and
 * outcomes may come in any order, and more than once.
 */
public final class RunAccount {
  /** The kind of ledger entry that a run's figures call for. */
  public enum Due {
    NOTHING,
    /** Pages have kept arriving for a whole interval. */
    PARTIAL,
    /** The run holds the expected version of each of its pages. */
    SETTLED
  }

  private final Tally tally;
  private @Nullable Expectation expected;
  private long highestRevision;
  private boolean rescoring;
  private long settledRevision;
  private @Nullable Instant unenteredSince;

  /**
   * All that must be kept between two events.
   *
   * @param expected the announcement with the highest revision; null before the first
   * @param highestRevision among the outcomes that were counted
   * @param rescoring whether the tally may hold pages that were scored against an earlier truth
   * @param settledRevision the last at which the run settled; 0 before the first
   * @param unenteredSince when the first outcome came that is in no entry yet
   */
  public record Balance(
      Tally tally,
      @Nullable Expectation expected,
      long highestRevision,
      boolean rescoring,
      long settledRevision,
      @Nullable Instant unenteredSince) {}

  public RunAccount(Balance balance) {
    tally = balance.tally();
    expected = balance.expected();
    highestRevision = balance.highestRevision();
    rescoring = balance.rescoring();
    settledRevision = balance.settledRevision();
    unenteredSince = balance.unenteredSince();
  }

  public Balance balance() {
    return new Balance(
        tally, expected, highestRevision, rescoring, settledRevision, unenteredSince);
  }

  /** Takes an announcement, unless it has one of that revision or a later one. */
  public boolean expect(Expectation announced) {
    if (expected != null && expected.revision() >= announced.revision()) {
      return false;
    }
    rescoring |=
        expected != null && !Scope.Truth.same(expected.scope().truth(), announced.scope().truth());
    expected = announced;
    return true;
  }

  /**
   * Counts a page's result in place of the one held, and says whether it did. The highest revision
   * wins, and within one revision the first result.
   */
  public boolean count(CountedPage arrived, @Nullable CountedPage held, Instant now) {
    if (held != null) {
      if (held.revision() >= arrived.revision()) {
        return false;
      }
      tally.remove(held.page(), held.revision(), held.result());
    }
    tally.add(arrived.page(), arrived.revision(), arrived.result());
    highestRevision = Math.max(highestRevision, arrived.revision());
    unenteredSince = Objects.requireNonNullElse(unenteredSince, now);
    return true;
  }

  /** Takes out a page that left the run at a revision, unless it has come back since. */
  public boolean remove(CountedPage held, long revision) {
    if (held.revision() >= revision) {
      return false;
    }
    tally.remove(held.page(), held.revision(), held.result());
    highestRevision = Math.max(highestRevision, revision);
    return true;
  }

  /** Whether the tally holds results that the expected scope does not describe. */
  public boolean mixed() {
    return expected == null || rescoring || highestRevision > expected.revision();
  }

  /**
   * Says which entry is due, and takes it as written.
   *
   * @param interval the time between two partial entries
   */
  public Due close(Instant now, Duration interval) {
    if (expected == null || expected.revision() == settledRevision) {
      return Due.NOTHING;
    }
    if (tally.meets(expected)) {
      settledRevision = expected.revision();
      rescoring = false;
      unenteredSince = null;
      return Due.SETTLED;
    }
    // With no page waiting, the entry would not show that it is partial.
    if (unenteredSince == null
        || unenteredSince.plus(interval).isAfter(now)
        || mixed()
        || tally.scope(expected).corpus().pages().waiting() == 0) {
      return Due.NOTHING;
    }
    unenteredSince = null;
    return Due.PARTIAL;
  }
}
