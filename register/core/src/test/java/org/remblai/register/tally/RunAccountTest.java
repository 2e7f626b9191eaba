package org.remblai.register.tally;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.outcome.Expectation;
import org.remblai.common.outcome.PageResult;
import org.remblai.common.outcome.PageState;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;
import org.remblai.register.tally.RunAccount.Due;

class RunAccountTest {
  static final Duration INTERVAL = Duration.ofMinutes(15);

  RunAccount account = empty();
  final Map<String, CountedPage> held = new HashMap<>();
  Instant now = Instant.EPOCH;

  @Test
  void settlesOnceWhenTheLastPageComes() {
    assertThat(announce(1, "first", Map.of("a", 1, "b", 1))).isEqualTo(Due.NOTHING);
    assertThat(arrive("a", 1, 3)).isEqualTo(Due.NOTHING);
    assertThat(arrive("b", 1, 4)).isEqualTo(Due.SETTLED);

    assertThat(account.close(now, INTERVAL)).isEqualTo(Due.NOTHING);
    assertThat(account.balance().settledRevision()).isEqualTo(1);
  }

  @Test
  void theHighestRevisionWinsAndWithinItTheFirstResult() {
    arrive("a", 1, 1);
    arrive("a", 3, 5);
    arrive("a", 3, 7);
    arrive("a", 2, 9);

    assertThat(found()).isEqualTo(5);
  }

  @Test
  void anEarlierAnnouncementIsLetBy() {
    announce(2, "first", Map.of("a", 1, "b", 2));
    announce(1, "first", Map.of("a", 1));

    assertThat(arrive("a", 1, 1)).isEqualTo(Due.NOTHING);
    assertThat(arrive("b", 2, 1)).isEqualTo(Due.SETTLED);
  }

  @Test
  void aLongRunGetsOnePartialEntryForEachInterval() {
    announce(1, "first", Map.of("a", 1, "b", 1, "c", 1, "d", 1));
    arrive("a", 1, 1);
    now = now.plus(INTERVAL);

    assertThat(arrive("b", 1, 1)).isEqualTo(Due.PARTIAL);
    assertThat(arrive("c", 1, 1)).isEqualTo(Due.NOTHING);
  }

  @Test
  void pagesScoredAgainstTwoTruthsMakeNoPartialEntry() {
    announce(1, "first", Map.of("a", 1, "b", 1));
    arrive("a", 1, 1);
    announce(2, "second", Map.of("a", 2, "b", 2, "c", 2));
    now = now.plus(INTERVAL);

    assertThat(arrive("b", 2, 1)).isEqualTo(Due.NOTHING);
    assertThat(account.mixed()).isTrue();

    arrive("a", 2, 1);
    assertThat(arrive("c", 2, 1)).isEqualTo(Due.SETTLED);
    assertThat(account.mixed()).isFalse();
  }

  @Test
  void anOutcomeAheadOfItsAnnouncementMakesNoPartialEntry() {
    announce(1, "first", Map.of("a", 1, "b", 1, "c", 1));
    arrive("a", 1, 1);
    now = now.plus(INTERVAL);

    assertThat(arrive("b", 2, 1)).isEqualTo(Due.NOTHING);
  }

  @Test
  void anEntryThatWouldPassForWholeWaitsForItsReplacedPage() {
    announce(2, "first", Map.of("a", 2, "b", 1));
    arrive("a", 1, 1);
    now = now.plus(INTERVAL);

    assertThat(arrive("b", 1, 1)).isEqualTo(Due.NOTHING);
  }

  @Test
  void eventsInAnyOrderAndTwiceEndOnTheSameFigures() {
    List<Supplier<Due>> once =
        List.of(
            () -> announce(1, "first", Map.of("a", 1, "b", 1)),
            () -> announce(2, "second", Map.of("a", 2, "b", 1, "c", 2)),
            () -> arrive("a", 1, 1),
            () -> arrive("b", 1, 2),
            () -> arrive("a", 2, 4),
            () -> arrive("c", 2, 8));
    Random random = new Random(3);
    for (int round = 0; round < 200; round++) {
      account = empty();
      held.clear();
      List<Supplier<Due>> events = new ArrayList<>(once);
      events.addAll(once);
      Collections.shuffle(events, random);

      List<Due> dues = events.stream().map(Supplier::get).toList();

      assertThat(Collections.frequency(dues, Due.SETTLED)).isBetween(1, 2);
      assertThat(account.balance().settledRevision()).isEqualTo(2);
      assertThat(found()).isEqualTo(14);
    }
  }

  private Due announce(long revision, String truth, Map<String, Integer> pages) {
    SetDigest versions =
        pages.entrySet().stream()
            .map(page -> Expectation.version(page.getKey(), page.getValue()))
            .reduce(SetDigest.EMPTY, SetDigest::plus);
    Scope scope =
        new Scope(
            "index",
            new Scope.Corpus(
                "herbal", SetDigest.EMPTY, new PageCounts(0, 0, 0, pages.size(), 0, 0)),
            new Scope.Truth(1, SetDigest.of("truth", truth), null),
            null,
            Scope.MeasuredSystem.ofImport("guess", SetDigest.EMPTY),
            Purpose.PRODUCTION);
    account.expect(new Expectation(revision, versions, scope));
    return close();
  }

  private Due arrive(String page, long revision, int found) {
    PageMetrics metrics = new PageMetrics(Map.of("recall", new Fraction(found, 10)), Map.of());
    CountedPage arrived =
        new CountedPage(
            page, revision, new PageResult(PageState.SCORED, null, metrics, List.of(), null));
    if (account.count(arrived, held.get(page), now)) {
      held.put(page, arrived);
    }
    return close();
  }

  /** As in the service, only the balance outlives an event. */
  private Due close() {
    Due due = account.close(now, INTERVAL);
    account = new RunAccount(account.balance());
    return due;
  }

  private double found() {
    return account.balance().tally().figures().metrics().get("recall").numerator();
  }

  private static RunAccount empty() {
    return new RunAccount(new RunAccount.Balance(new Tally(), null, 0, false, 0, null));
  }
}
