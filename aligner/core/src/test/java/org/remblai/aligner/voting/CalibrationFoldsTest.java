package org.remblai.aligner.voting;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.remblai.aligner.voting.Ballots.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.json.Json;
import org.remblai.common.task.Task;

class CalibrationFoldsTest {
  private static final Task TASK =
      Ballots.task("compare: {records: ., fields: {x: exact, y: exact, z: exact}}");
  private static final Instrument INSTRUMENT = Voting.instrument(TASK, Collections.emptyIterator());
  private static final List<String> VOTERS = List.of("a", "b", "c", "d");

  /** Each voter errs by itself at its own rate. Pages come in groups of five. */
  private static List<CalibrationPage> lessons(int pages, double... errors) {
    Random random = new Random(1);
    List<CalibrationPage> lessons = new ArrayList<>();
    for (int page = 0; page < pages; page++) {
      Map<String, @Nullable JsonNode> ballots = new HashMap<>();
      for (int voter = 0; voter < errors.length; voter++) {
        ObjectNode ballot = Json.object();
        for (String field : List.of("x", "y", "z")) {
          ballot.put(field, random.nextDouble() < errors[voter] ? "v" + random.nextInt(3) : "v9");
        }
        ballots.put(VOTERS.get(voter), ballot);
      }
      lessons.add(
          new CalibrationPage("p" + page, "g" + page / 5, yaml("{x: v9, y: v9, z: v9}"), ballots));
    }
    return lessons;
  }

  private static CalibrationFolds.Fitted fit(List<CalibrationPage> lessons) {
    return new CalibrationFolds(TASK, INSTRUMENT, VOTERS, lessons).fit(0, 0.9);
  }

  @Test
  void theTruthOfAGroupHasNoBearingOnItsOwnConfidence() {
    List<CalibrationPage> lessons = lessons(40, 0.3, 0.4, 0.5, 0.6);
    CalibrationFolds.Fitted before = fit(lessons);
    lessons.replaceAll(
        l ->
            l.group().equals("g0")
                ? new CalibrationPage(l.id(), "g0", yaml("{x: v0, y: v1}"), l.ballots())
                : l);
    CalibrationFolds.Fitted after = fit(lessons);
    assertThat(before.folds()).isEqualTo(8);
    assertThat(confidence(after, "p3")).isEqualTo(confidence(before, "p3"));
    assertThat(confidence(after, "p7")).isNotEqualTo(confidence(before, "p7"));
  }

  @Test
  void aVoterThatInventsEverythingCountsForAlmostNothing() {
    Calibration calibration = fit(lessons(40, 0.2, 0.4, 0.4, 1)).calibration();
    assertThat(calibration.mostAccurateFirst()).startsWith("a").endsWith("d");
    assertThat(calibration.weight("d")).isBetween(0.0, 0.03);
  }

  @Test
  void aFitInWhichEveryValueIsRightGivesRawShares() {
    CalibrationFolds.Fitted fitted = fit(lessons(40, 0, 0, 0, 0));
    assertThat(fitted.tooLittle()).contains("120 values right and 0 wrong");
    assertThat(fitted.reliability().auroc()).isNull();
    assertThat(confidence(fitted, "p0").values()).containsOnly(1.0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 4})
  void tooFewPagesGiveRawShares(int pages) {
    CalibrationFolds.Fitted fitted = fit(lessons(pages, 0.3, 0.4, 0.5, 0.6));
    assertThat(fitted.tooLittle()).startsWith("too little truth");
    assertThat(Voting.of(TASK, fitted.calibration()).vote(Ballots.of("x: v9")).calibrated())
        .isFalse();
  }

  @Test
  void aStoredCalibrationVotesAlikeAndAChangedOneIsRefused() {
    Calibration fitted = fit(lessons(40, 0.3, 0.4, 0.5, 0.6)).calibration();
    ObjectNode stored = Json.read(Json.bytes(fitted), ObjectNode.class);
    Map<String, @Nullable JsonNode> ballots = Ballots.of("x: v9", "x: v9", "x: v1");
    Consensus consensus = Voting.of(Task.unnamed(), Calibration.fromJson(stored)).vote(ballots);
    assertThat(consensus).isEqualTo(Voting.of(TASK, fitted).vote(ballots));
    assertThat(consensus.calibrated()).isTrue();
    assertThat(consensus.failed()).containsExactly("d");
    stored.withObjectProperty("scaling").put("lead", 9);
    assertThatThrownBy(() -> Calibration.fromJson(stored)).hasMessageContaining("was changed");
    assertThatThrownBy(() -> Calibration.fromJson(stored.put("format", 2)))
        .hasMessageContaining("upgrade");
  }

  @Test
  void aCalibrationRefusesAnotherPanelOrInstrument() {
    Calibration fitted = fit(lessons(5, 0, 0, 0, 0)).calibration();
    assertThatThrownBy(() -> Voting.of(TASK, fitted).vote(Map.of("e", yaml("x: v9"))))
        .hasMessageContaining("knows no voter e");
    assertThatThrownBy(() -> Voting.of(Ballots.task("compare: {fields: {x: exact}}"), fitted))
        .hasMessageContaining("fit it again");
  }

  @Test
  void aHabitThatMostVotersShareIsUnlearnt() {
    Map<String, @Nullable JsonNode> ballots =
        Ballots.of("x: Title.", "x: Title.", "x: Title.", "x: Title");
    List<CalibrationPage> lessons = new ArrayList<>();
    for (int page = 0; page < 20; page++) {
      Map<String, @Nullable JsonNode> turned = new HashMap<>();
      for (int voter = 0; voter < 4; voter++) {
        turned.put(VOTERS.get((voter + page) % 4), ballots.get(VOTERS.get(voter)));
      }
      lessons.add(new CalibrationPage("p" + page, "p" + page, yaml("x: Title"), turned));
    }
    assertThat(Voting.of(TASK, fit(lessons).calibration()).vote(ballots).data())
        .isEqualTo(yaml("x: Title"));
  }

  @Test
  void scalingFindsTheCurveThatMadeTheData() {
    Random random = new Random(1);
    PlattScaling made = new PlattScaling(-0.5, 1.5, 0.8, Map.of("x", 0.5, "y", -0.5));
    List<PlattScaling.Case> cases = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      VoteSupport backing =
          new VoteSupport(
              i % 2 == 0 ? "x" : "y", 1, random.nextDouble(), 0.5 + random.nextDouble());
      cases.add(new PlattScaling.Case(backing, random.nextDouble() < made.apply(backing)));
    }
    PlattScaling found = PlattScaling.fit(cases);
    assertThat(cases.subList(0, 100))
        .allSatisfy(
            one ->
                assertThat(found.apply(one.backing()))
                    .isCloseTo(made.apply(one.backing()), within(0.03)));
  }

  @Test
  void theThresholdIsTheLowestThatReachesThePrecision() {
    List<Acceptance.Trial> trials = new ArrayList<>();
    for (int page = 0; page < 20; page++) {
      trials.add(new Acceptance.Trial(page, page, 0.9, true));
      trials.add(new Acceptance.Trial(page, page, 0.8, page > 0));
      trials.add(new Acceptance.Trial(page, page, 0.4, page % 2 == 0));
    }
    Acceptance acceptance = Acceptance.of(trials, 0.9);
    assertThat(acceptance.threshold()).isEqualTo(0.8);
    assertThat(acceptance.coverage().value()).isCloseTo(2.0 / 3, within(1e-9));
    assertThat(acceptance.precision().value()).isEqualTo(39.0 / 40);
    assertThat(Acceptance.of(trials, 0.99).threshold()).isNull();
  }

  @Test
  void reliabilityGivesTheFiguresWorkedOutOnPaper() {
    Reliability reliability = new Reliability();
    reliability.add(1, true);
    reliability.add(0.5, true);
    reliability.add(0.5, false);
    reliability.add(0.2, false);
    Reliability.Summary summary = reliability.summary();
    assertThat(summary.auroc()).isEqualTo(3.5 / 4);
    assertThat(summary.brier()).isEqualTo(0.135);
    assertThat(summary.ece()).isEqualTo(0.05);
    assertThat(summary.bins().get(5)).isEqualTo(new Reliability.Bin(0.5, 0.6, 2, 0.5, 0.5));
    assertThat(new Reliability().summary().ece()).isNull();
  }

  private static Map<String, Double> confidence(CalibrationFolds.Fitted fitted, String page) {
    return requireNonNull(fitted.pages().get(page)).confidence();
  }
}
