package org.remblai.register.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.json.Json;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Provenance;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;
import org.remblai.register.Invented;
import org.remblai.register.cost.Rates;
import org.remblai.register.tally.PageOutcome;

class StandingTest {
  @Test
  void isFlatInJsonAndReadsBackTheSame() {
    JsonNode instrument = Invented.instrument(0.5);
    Standing standing =
        Invented.standing(
            Invented.entry(
                7,
                "herbal",
                instrument,
                List.of(Invented.page("a", instrument, "rue mint", "minx"))),
            Status.OUTDATED_TRUTH);
    JsonNode json = Json.read(Json.bytes(standing), JsonNode.class);

    assertThat(json.at("/metrics/recall/denominator").asInt()).isEqualTo(2);
    assertThat(json.path("status").asText()).isEqualTo("outdated-truth");
    assertThat(Json.read(Json.bytes(standing), Standing.class)).isEqualTo(standing);
  }

  @Test
  void valuesCollideWhenTheyRoundAlikeInDifferentScopes() {
    List<Standing> marked =
        Collision.among(
            List.of(
                Invented.recall(1, "one", 312, 421),
                Invented.recall(2, "other", 20, 27),
                Invented.recall(3, "near", 742, 1000)),
            null);

    assertThat(marked)
        .extracting(Standing::collisions)
        .containsExactly(
            List.of(new Collision("recall", "74.1%", List.of(2L))),
            List.of(new Collision("recall", "74.1%", List.of(1L))),
            List.of());
  }

  @Test
  void neitherOneRunsEntriesNorFiguresOfAllOrNothingCollide() {
    LedgerEntry first = Invented.recall(1, "one", 3, 4).entry();
    LedgerEntry other = Invented.recall(2, "other", 3, 4).entry();
    LedgerEntry sameRun =
        new NewMeasurement(first.run(), 2L, List.of(), null, other.scope(), other.figures(), null)
            .entered(2, first.date(), "test", HashChain.START);

    assertThat(
            Collision.among(
                List.of(
                    Invented.standing(first, Status.SUPERSEDED),
                        Invented.standing(sameRun, Status.CURRENT),
                    Invented.recall(3, "a", 4, 4), Invented.recall(4, "b", 9999, 10000),
                    Invented.recall(5, "c", 0, 4), Invented.recall(6, "d", 0, 9)),
                null))
        .noneMatch(Standing::collision);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0 | 0 | 3 | 3 pages scored
      1 | 0 | 4 | 3 pages scored, 1 failed and counted as missed
      2 | 0 | 4 | 3 pages scored, 2 failed (1 with truth, counted as missed)
      2 | 0 | 3 | 3 pages scored, 2 failed with no truth
      1 | 1 | 4 | 3 pages scored, 1 failed (counted as missed where there is truth)
      """)
  void theFailedPagesOfAFigureAreNamed(long failed, long waiting, long withTruth, String words) {
    Scope scope =
        new Scope(
            "index",
            new Scope.Corpus(
                "herbal", SetDigest.EMPTY, new PageCounts(3, failed, 0, waiting, 0, 0)),
            new Scope.Truth(
                1, SetDigest.EMPTY, null, new Provenance(withTruth, null, 0, new TreeMap<>(), 0)),
            null,
            Scope.MeasuredSystem.ofImport("guess", SetDigest.EMPTY),
            Purpose.PRODUCTION);

    assertThat(Coverage.words(scope)).isEqualTo(words);
  }

  @Test
  void oneScopeMeasuredTwiceIsNoCollisionNorAreTwoAbsentValues() {
    assertThat(
            Collision.among(
                List.of(
                    Invented.recall(1, "one", 3, 4),
                    Invented.recall(2, "one", 3, 4),
                    Invented.recall(3, "a", 0, 0),
                    Invented.recall(4, "b", 0, 0)),
                null))
        .noneMatch(Standing::collision);
  }

  @Test
  void aCitationIsOneSentenceWithTheWholeScopeAndItsWarning() {
    LedgerEntry entry = Invented.recall(5, "her\nbal", 312, 421).entry();
    Standing standing = Invented.standing(entry, Status.DIAGNOSTIC);

    assertThat(Citation.of(standing, null, "https://example.org/").sentence())
        .contains(
            "On 2026-09-02",
            "recall 74.1% (312/421, no interval: fewer than 3 pages)",
            "system \"sweep\"",
            "collection \"her bal\"",
            "truth version 1",
            "threshold 0.5",
            "levenshtein",
            "its status is diagnostic",
            standing.hash())
        .endsWith("https://example.org/measurements/5).")
        .doesNotContain(". ");
  }

  @Test
  void aMetricThatWasNotMeasuredCannotBeCited() {
    assertThatThrownBy(() -> Citation.of(Invented.recall(5, "herbal", 1, 2), "imq", ""))
        .hasMessage("measurement 5 has no imq; cite one of recall");
  }

  @Test
  void aPoolListsItsCollectionsAndSumsTheirPages() {
    JsonNode instrument = Invented.instrument(0.5);
    List<PageOutcome> small = List.of(Invented.page("a", instrument, "rue", "rue"));
    List<PageOutcome> large =
        List.of(
            Invented.page("a", instrument, "rue mint sage", ""),
            Invented.page("b", instrument, "dill", ""));
    Pool pool =
        new Pool(
            List.of(
                Invented.standing(Invented.entry(1, "small", instrument, small), Status.CURRENT),
                Invented.standing(Invented.entry(2, "large", instrument, large), Status.CURRENT)));

    NewMeasurement pooled =
        pool.draft(
            Invented.tally(Stream.concat(small.stream(), large.stream()).toList()), Rates.UNKNOWN);

    assertThat(pooled.scope().corpus().pooled())
        .containsExactly(new Scope.Member("large", 2, 1), new Scope.Member("small", 1, 1));
    assertThat(pooled.scope().corpus().pages().scored()).isEqualTo(3);
    assertThat(QuotedFigures.value("recall", pooled.figures().metrics().get("recall")))
        .isEqualTo("20.0%");
  }

  @Test
  void aPoolRefusesTwoThresholdsOrOneCollectionTwice() {
    Standing strict =
        Invented.standing(
            Invented.entry(2, "other", Invented.instrument(0.9), List.of()), Status.CURRENT);

    assertThatThrownBy(() -> new Pool(List.of(Invented.recall(1, "one", 1, 2), strict)))
        .hasMessageContaining("instrument.threshold (0.5 → 0.9)");
    assertThatThrownBy(
            () ->
                new Pool(List.of(Invented.recall(1, "one", 1, 2), Invented.recall(2, "one", 1, 2))))
        .hasMessageContaining("would count twice");
  }
}
