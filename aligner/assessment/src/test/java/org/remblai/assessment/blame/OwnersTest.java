package org.remblai.assessment.blame;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.assessment.Yaml;
import org.remblai.assessment.report.PageAssessor;
import org.remblai.assessment.report.PageReport;
import org.remblai.assessment.report.Prediction;
import org.remblai.common.measure.Blame;
import org.remblai.common.measure.Fault;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Owner;
import org.remblai.common.measure.Totals;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;

class OwnersTest {
  private static final Task TASK =
      Yaml.task(
          "extract: {entries: {start: '\\p{Lu}'}}\ncompare: {threshold: 0.6, fields: {name: levenshtein, pages: jaccard}}");
  private static final Page PAGE =
      Page.ofText(
          "p",
          """
          Abelard (Jean), on tolls in 1931, p. 12, 40.
          Brunswic (Marc), on locks, p. 77, 85, 93.
          Castelnau (Paul), on ferries, p. 130.
          Dufresnoy (Rene), on mills, p. 4215.
          """);
  private static final String ABELARD = "{name: Abelard (Jean), pages: [12, 40]}";
  private static final String BRUNSWIC = "{name: Brunswic (Marc), pages: [77, 85, 93]}";
  private static final String CASTELNAU = "{name: Castelnau (Paul), pages: [130]}";

  static Stream<Arguments> differences() {
    return Stream.of(
        Arguments.of(ABELARD, "", "omitted system"),
        Arguments.of("{name: Zamenhof (Ludwik), pages: [12]}", "", "omitted source"),
        Arguments.of("", ABELARD, "spurious truth"),
        Arguments.of("", "{name: on tolls}", "spurious unknown"),
        Arguments.of("", "{name: Zamenhof (Ludwik), pages: [7]}", "spurious system"),
        Arguments.of(ABELARD, "{name: Abelard (Jean), pages: [12]}", "value-missing system"),
        Arguments.of(
            "{name: Abelard (Jean), pages: [12, 40, 666]}", ABELARD, "value-missing source"),
        Arguments.of(
            "{name: Abelard (Jean), pages: [12, 40, 666]}",
            "{name: Abelard (Jean), pages: [12]}",
            "value-missing system, value-missing source"),
        Arguments.of("{name: Abelard (Jean), pages: [12]}", ABELARD, "value-extra truth"),
        Arguments.of(
            ABELARD, "{name: Abelard (Jean), pages: [12, 40, 1931]}", "value-extra system"),
        Arguments.of(ABELARD, "{name: Abelard (Jean), pages: [12, 40, 77]}", "value-extra system"),
        Arguments.of(ABELARD, "{name: Abelart (Jean), pages: [12, 40]}", "value-changed system"),
        Arguments.of(
            "{name: Dufresnoy (Rene), pages: [1215]}",
            "{name: Dufresnoy (Rene), pages: [4215]}",
            "omitted source, spurious source"),
        Arguments.of("{name: Abelard (Jean), pages: [12, 49]}", ABELARD, "value-changed source"),
        Arguments.of("{name: Abelart (Jean), pages: [12, 40]}", ABELARD, "value-changed source"),
        Arguments.of("{name: Abelard (Jean), pages: [12, 555]}", ABELARD, "value-changed truth"),
        Arguments.of(ABELARD, "{name: Jean Abelard, pages: [12, 40]}", "form instrument"),
        Arguments.of(
            ABELARD,
            "{name: Abelard (Jean), pages: [12, 1, 2, 3, 4, 5]}",
            "omitted instrument, spurious instrument"),
        Arguments.of(
            "{name: Abelard (Jean), pages: [12]}",
            "{name: Abelard (Jean), pages: [12]}",
            "unclaimed truth"));
  }

  @ParameterizedTest
  @MethodSource("differences")
  void thePageShowsWhoseFaultItIs(String truth, String prediction, String expected) {
    PageReport report = examine(entries(truth), entries(prediction));
    assertThat(
            report.findings().stream()
                .map(finding -> finding.kind() + " " + finding.owner())
                .collect(Collectors.joining(", ")))
        .isEqualTo(expected);
  }

  @Test
  void aYearThatOpensAListOfPagesIsNoSuspectOfTheTruth() {
    Page page = Page.ofText("p", "Canal, opened in 1801, 58, 60.");
    JsonNode truth = Yaml.yaml("entries: [{name: Canal, pages: [58, 60]}]");
    JsonNode prediction = Yaml.yaml("entries: [{name: Canal, pages: [1801, 58, 60]}]");

    PageReport report = examine(page, truth, prediction);

    assertThat(report.findings()).extracting(Finding::owner).containsExactly(Owner.SYSTEM);
  }

  @ParameterizedTest
  @MethodSource("differences")
  void mendingAllOfOneKindStaysWithinItsBound(String truth, String prediction, String expected) {
    Totals totals = new Totals();
    totals.add(examine(entries(truth), entries(prediction)).result().metrics());
    List<Blame> blame = totals.figures().blame();
    assertThat(blame)
        .hasSize(expected.split(",", -1).length)
        .allSatisfy(kind -> assertThat(kind.gain()).isNotNegative());
    if (blame.size() == 1) {
      assertThat(blame.get(0).upperBound()).isCloseTo(1, Offset.offset(1e-6));
    }
  }

  @Test
  void aBoundCountsOnlyTheFieldOfItsKind() {
    PageReport report =
        examine(entries(ABELARD), entries("{name: ABELARD (Jean), pages: [12, 40, 1931]}"));
    assertThat(report.result().metrics().blame())
        .filteredOn(fault -> fault.owner() == Owner.SYSTEM)
        .singleElement()
        .satisfies(
            fault -> assertThat(fault.gain().numerator()).isCloseTo(1 / 3.0, Offset.offset(1e-9)));
  }

  @Test
  void aFailedPageIsWhollyMissedAndNotGrounded() {
    PageReport report = examine(entries(ABELARD), null);
    assertThat(report.grounding()).isNull();
    assertThat(report.result().metrics().blame())
        .containsExactly(new Fault(Owner.SYSTEM, "omitted", 3, new Fraction(6, 3)));
  }

  @Test
  void withoutTruthThereIsOnlyGrounding() {
    PageReport report =
        new PageAssessor(TASK, null).assess(PAGE, null, null, Prediction.of(entries(ABELARD)));
    assertThat(report.scoring()).isNull();
    assertThat(report.result().metrics().metrics())
        .containsEntry("grounded_values", new Fraction(9, 9))
        .doesNotContainKey("imq");
  }

  @Test
  void aStatementThatTheSweepFindsWasLeftOut() {
    JsonNode truth = Yaml.yaml("{statements: [{text: The gate MUST close.}]}");
    PageAssessor assessor =
        new PageAssessor(
            Task.unnamed(), Instrument.resolve(Task.unnamed().compare(), List.of(truth)));
    PageReport report =
        assessor.assess(
            Page.ofText("p", "The gate\nMUST close."),
            null,
            truth,
            Prediction.of(Yaml.yaml("{statements: []}")));
    assertThat(report.result().metrics().blame())
        .containsExactly(new Fault(Owner.SYSTEM, "rejected", 1, new Fraction(1, 0)));
  }

  private static JsonNode entries(String record) {
    return Yaml.yaml("{entries: [%s, %s, %s]}".formatted(BRUNSWIC, CASTELNAU, record));
  }

  private static PageReport examine(JsonNode truth, JsonNode prediction) {
    return examine(PAGE, truth, prediction);
  }

  private static PageReport examine(Page page, JsonNode truth, JsonNode prediction) {
    return new PageAssessor(TASK, Instrument.resolve(TASK.compare(), List.of(truth)))
        .assess(page, null, truth, Prediction.of(prediction));
  }
}
