package org.remblai.aligner.voting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.remblai.aligner.voting.Ballots.vote;
import static org.remblai.aligner.voting.Ballots.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.task.Task;

class VotingTest {
  private static final String EXACT = "compare: {fields: {t: exact}}\n";

  @Test
  void recordsAreMatchedWhateverTheirOrderAndAnInventedOneIsOutvoted() {
    Consensus consensus =
        vote(
            "",
            "e: [{n: Aubert, t: Lyon}, {n: Berthier, t: Nantes}, {n: Colin, t: Metz}]",
            "e: [{n: Colin, t: Metz}, {n: Aubcrt, t: Lyon}, {n: Zwyx, t: Oslo}]",
            "e: [{n: Berthier, t: Nantes}, {n: Aubert, t: Lyon}, {n: Colin, t: Metz}]");
    assertThat(consensus.data())
        .isEqualTo(
            yaml("e: [{n: Aubert, t: Lyon}, {n: Berthier, t: Nantes}, {n: Colin, t: Metz}]"));
    assertThat(consensus.confidence())
        .containsEntry("/e/0/n", 0.666667)
        .containsEntry("/e/0/t", 1.0)
        .containsEntry("/e/1/t", 0.666667)
        .hasSize(6);
    assertThat(consensus.alternatives().get("/e/0/n"))
        .containsExactly(
            new Consensus.Alternative(yaml("Aubert"), List.of("a", "c")),
            new Consensus.Alternative(yaml("Aubcrt"), List.of("b")));
    assertThat(consensus.outvoted().get("/e"))
        .containsExactly(new Consensus.Alternative(yaml("{n: Zwyx, t: Oslo}"), List.of("b")));
  }

  @Test
  void aFieldThatAllRecordsShareDoesNotMakeTwoOfThemOne() {
    String shared =
        "e: [{n: Aubert, t: Lyon}, {n: Berthier, t: Lyon}, {n: Colin, t: Lyon}, {n: %s, t: Lyon}]";
    Consensus consensus =
        vote("", shared.formatted("Dumas"), shared.formatted("Wolff"), shared.formatted("Pichot"));
    assertThat(consensus.data().get("e")).hasSize(3);
  }

  @Test
  void aVoterThatLoopsAddsNoRecord() {
    String once = "e: [{n: Aubert}]";
    assertThat(vote("", "e: [{n: Aubert}, {n: Aubert}, {n: Aubert}]", once, once).data())
        .isEqualTo(yaml(once));
  }

  @Test
  void eachMemberOfASetIsVotedOn() {
    Consensus consensus =
        vote("", "p: [1, 2, 9]", "p: [1, 3]", "p: [2, 3, 1]", "p: [2, 3]", "p: [8, 1, 2, 3]");
    assertThat(consensus.data().get("p"))
        .containsExactlyInAnyOrder(yaml("1"), yaml("2"), yaml("3"));
    assertThat(consensus.confidence()).containsEntry("/p", 0.8);
  }

  @Test
  void aMemberStaysThoughItsVotersSpellItDifferently() {
    Consensus consensus =
        vote(
            "",
            "w: [Aubert, Berthier]",
            "w: [Aubert, Berthicr]",
            "w: [Aubert, Bcrthier]",
            "w: [Aubert]",
            "w: [Aubert]");
    assertThat(consensus.data()).isEqualTo(yaml("w: [Aubert, Berthier]"));
  }

  @Test
  void aFailedVoterCountsAgainstEveryValueAndForNone() {
    Consensus consensus =
        vote("compare: {fields: {t: exact, u: exact}}", "t: x", "t: x", "null", "Sorry");
    assertThat(consensus.data()).isEqualTo(yaml("t: x"));
    assertThat(consensus.confidence()).isEqualTo(Map.of("/t", 0.5, "/u", 0.5));
    assertThat(consensus.failed()).containsExactly("c", "d");
  }

  @Test
  void whenAllFailThereIsNoDataAndNoConfidence() {
    Consensus consensus = vote(EXACT, "null", "null");
    assertThat(consensus.data().isNull()).isTrue();
    assertThat(consensus.confidence()).isEqualTo(Map.of("/t", 0.0));
  }

  @Test
  void valuesAgreeAsTheirComparatorSaysAndAnOIsNoZero() {
    Consensus consensus =
        vote(
            "compare: {fields: {sum: number, no: levenshtein}}",
            "{sum: '1 234,50', 'no': F-100}",
            "{sum: 1234.5, 'no': F-1O0}");
    assertThat(consensus.confidence()).isEqualTo(Map.of("/sum", 1.0, "/no", 0.5));
  }

  @Test
  void alignedWordsMendATextThatNoVoterHasRight() {
    String[] texts = {
      "t: Histoirc des ponts de Paris",
      "t: Histoire des pouts de Paris",
      "t: Histoire des ponts Paris"
    };
    Consensus consensus = vote(EXACT, texts);
    assertThat(consensus.data()).isEqualTo(yaml("t: Histoire des ponts de Paris"));
    assertThat(consensus.confidence()).containsEntry("/t", 0.666667);
    assertThat(vote(EXACT + "panel: {fragments: false}", texts).confidence())
        .containsEntry("/t", 0.333333);
  }

  @Test
  void textWithoutSpacesIsVotedByCharacter() {
    assertThat(vote(EXACT, "t: 山田商亊東京", "t: 山由商事東京", "t: 山田商事束京").data())
        .isEqualTo(yaml("t: 山田商事東京"));
  }

  @Test
  void unrelatedTextsAreNotMixed() {
    String[] texts = {
      "t: one of the mills", "t: two of a kind", "t: six in a row", "t: ten in the bed"
    };
    assertThat(vote(EXACT, texts).data()).isIn(Stream.of(texts).map(Ballots::yaml).toList());
  }

  @Test
  void declaredFragmentsAreVotedWhole() {
    Consensus consensus =
        vote(
            EXACT + "panel: {fragments: {t: '^(.+), (\\w{5}) (.+)$'}}",
            "t: 4 rue Haute, 452O0 Gien",
            "t: 4 rue Haute, 45200 Gicn",
            "t: 4 rue Hautc, 45200 Gien",
            "t: 9 rue Haute, 45200 Gien");
    assertThat(consensus.data()).isEqualTo(yaml("t: 4 rue Haute, 45200 Gien"));
    assertThat(consensus.confidence()).containsEntry("/t", 0.5);
  }

  @Test
  void nestedRecordsAreVotedAndKeysThatNothingComparesAreKept() {
    String task = "compare: {records: ., fields: {lines.d: exact}}";
    Consensus consensus =
        vote(
            task,
            "{id: 7, lines: [{d: glue}, {d: thread}]}",
            "{id: 1, lines: [{d: thread}]}",
            "{id: 7, lines: [{d: thread}], note: x}");
    assertThat(consensus.data()).isEqualTo(yaml("{id: 7, lines: [{d: thread}]}"));
    assertThat(consensus.confidence()).isEqualTo(Map.of("/lines/0/d", 1.0));
  }

  @Test
  void aKeyWithASlashIsEscapedInItsPointer() {
    assertThat(vote("", "a/b: x", "a/b: x").confidence()).containsOnlyKeys("/a~1b");
  }

  @Test
  void tiesFallTheSameWayWhateverTheOrderOfVoters() {
    List<String> ballots = Arrays.asList("t: Aubert", "t: Aubcrt", "t: Zwyx", "t: ''");
    Set<JsonNode> results = new HashSet<>();
    Random random = new Random(1);
    for (int round = 0; round < 20; round++) {
      Collections.shuffle(ballots, random);
      results.add(vote(EXACT, ballots.toArray(String[]::new)).data());
    }
    assertThat(results).singleElement().isIn(yaml("t: Aubert"), yaml("t: Aubcrt"));
  }

  @Test
  void fragmentsOfAnUnknownFieldAreRefusedWithTheNearestOne() {
    Task task =
        Ballots.task("compare: {fields: {address: exact}}\npanel: {fragments: {adress: '(.+)'}}");
    Instrument instrument = Voting.instrument(task, List.of(yaml("address: x")).iterator());
    assertThatThrownBy(() -> Voting.check(task, instrument))
        .hasMessageContaining("panel.fragments.adress")
        .hasMessageContaining("address");
  }

  @Test
  void aPageWhoseDatesShowNoOrderOrThatLacksTheTasksFieldsIsStillVotedOn() {
    assertThat(vote("compare: {}", "day: 03/04/2021", "day: 03/04/2021", "day: 03/04/2027").data())
        .isEqualTo(yaml("day: 03/04/2021"));
    assertThat(vote("compare: {fields: {total: number}}", "note: void", "note: void").failed())
        .isEmpty();
  }
}
