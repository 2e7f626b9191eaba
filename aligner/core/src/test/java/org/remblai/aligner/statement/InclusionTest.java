package org.remblai.aligner.statement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.aligner.Cases;
import org.remblai.aligner.finding.Finding;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.aligner.finding.PageScore;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fault;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Owner;
import org.remblai.common.task.Task;

class InclusionTest {
  private static final String INCLUSION = "{fields: {text: inclusion}}";
  private static final String TRUTH =
      "When the link is lost, the sender MUST stop its timer and tell the application why.";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      The host MUST log.                                     | 1 | 1
      The  host\u00A0MUST log.                               | 1 | 1
      a b c d e f g Logging The host MUST log.               | 0 | 1
      a b c d e f g h Logging The host MUST log.             | 0 | 0
      4.2 Logging The host MUST log.                         | 0 | 0
      The host MUST log. It MAY rest.                        | 0 | 0
      MUST log.                                              | 0 | 1
      MUST log                                               | 0 | 0
      """)
  void findsAStatementWithinItsTolerances(String candidate, int exact, int included) {
    PageDetails page = score(INCLUSION, List.of("The host MUST log."), List.of(candidate));
    assertThat(Cases.value(page, "recall_exact")).isEqualTo(exact);
    assertThat(Cases.value(page, "recall_inclusion")).isEqualTo(included);
    assertThat(Cases.value(page, "precision")).isEqualTo(included);
  }

  @Test
  void coverageCountsCodePoints() {
    assertThat(
            Cases.value(
                score(INCLUSION, List.of("𠮷𠮷𠮷 ok"), List.of("𠮷𠮷")), "recall_inclusion"))
        .isZero();
  }

  @Test
  void oneCandidateFindsSeveralStatements() {
    PageDetails page = score(INCLUSION, List.of(TRUTH, TRUTH), List.of(TRUTH, "It MAY rest."));
    assertThat(Cases.value(page, "recall_inclusion")).isEqualTo(1);
    assertThat(Cases.value(page, "precision")).isEqualTo(0.5);
    assertThat(Cases.findings(page)).containsExactly("spurious [] [1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      truncated-boundary | system     | The host MUST log: the date, the name and the address of the peer. | The host MUST log:
      truncated-boundary | system     | If the peer has been silent for an hour, the host MUST close.      | the host MUST close.
      glued-header       | instrument | The host MUST log.              | 4.2. Logging The host MUST log.
      two-clauses        | instrument | The host MUST stop at once, and its peer MUST start again. | The host MUST stop at once. ~ Its peer MUST start again.
      non-unit-reference | truth      | The host MUST log [...] and MAY rest at night. | The host MUST log each of its calls.
      non-unit-reference | truth      | The host MUST log the date / the name / the size. | The host MUST log the date. ~ The host MUST log the name. ~ The host MUST log the size.
      non-unit-reference | truth      | The host MUST log:              | The host MUST log: - the date.
      non-unit-reference | truth      | the host MUST log.              | After 9 p.m., the host MUST log.
      no-listed-verb     | design     | Les appels sont consignés.      | The host MUST log.
      form               | instrument | The host MUST log long-distance calls. | The host MUST log long- distance calls.
      unknown            | unknown    | The host MUST log.              | The peer MAY rest.
      unknown            | unknown    | The host MUST log.              | The peer MAY rest. The host MUST log.
      """)
  void blamesAMiss(String kind, String owner, String truth, String candidates) {
    Finding miss =
        score(INCLUSION, List.of(truth), List.of(candidates.split(" ~ ", -1))).findings().get(0);
    assertThat(miss.kind() + " " + miss.owner()).isEqualTo(kind + " " + owner);
  }

  @Test
  void clausesThatStandApartMakeNoUnit() {
    PageDetails page =
        Cases.score(
            INCLUSION,
            "{statements: [{text: 'The host MUST stop at once, and its peer MUST start again.'}]}",
            "{statements: [{text: The host MUST stop at once., start: 0, end: 27}, {text: Its peer MUST start again., start: 900, end: 926}]}");
    assertThat(Cases.findings(page)).containsExactly("non-unit-reference [0] [0, 1]");
  }

  @Test
  void whatTheModelSetAsideIsToldApart() {
    PageDetails page =
        Cases.score(
            INCLUSION,
            "{statements: [{text: It MUST log.}, {text: It MAY rest.}]}",
            "{statements: [], rejected: [{text: It MUST log.}], unanswered: [{text: It MAY rest.}]}");
    assertThat(Cases.findings(page)).containsExactly("rejected [0] []", "unanswered [1] []");
  }

  @Test
  void theTasksOwnVerbsDecideWhatWasOutOfReach() {
    JsonNode truth = statements(List.of("The host should log."));
    Task task =
        Task.fromJson(Cases.json("{name: t, extract: {verbs: v.txt}, files: {v.txt: MUST}}"));
    PageScore score = new Scorer(Cases.instrument(INCLUSION, truth), task).score(truth, null);
    assertThat(score.metrics().blame())
        .containsExactly(new Fault(Owner.DESIGN, "no-listed-verb", 1, new Fraction(1, 0)));
  }

  @Test
  void aClassFilterKeepsBothCounts() {
    PageDetails page =
        Cases.score(
            "{fields: {text: {classes: [MUST]}}}",
            "{statements: [{text: It MAY rest., class: MAY}, {text: It MUST log., class: MUST}]}",
            "{statements: [{text: It MUST log.}]}");
    assertThat(page.metrics().get("recall_inclusion")).isEqualTo(Measure.of(new Fraction(1, 1)));
    assertThat(page.metrics().get("truth_counted")).isEqualTo(Measure.of(new Fraction(1, 2)));
    assertThat(page.pairs()).containsExactly(new PageDetails.Link(1, 0, 1, true));
  }

  @Test
  void isInferredForStatementsAndKeepsItsTolerancesInTheScope() {
    JsonNode inferred = Cases.instrument("{}", statements(List.of(TRUTH))).toJson();
    assertThat(inferred.at("/fields/text/header-words").asInt()).isEqualTo(8);
    assertThat(inferred.at("/fields/text/coverage").asDouble()).isEqualTo(0.5);
    JsonNode given =
        Cases.instrument(
                "{fields: {text: {coverage: 0.25, classes: MUST}}}", statements(List.of(TRUTH)))
            .toJson();
    assertThat(Instrument.fromJson(given).toJson()).isEqualTo(given).isNotEqualTo(inferred);
  }

  @Test
  void takesNoOtherField() {
    assertThatThrownBy(() -> Cases.instrument("{fields: {text: inclusion, class: exact}}"))
        .hasMessageContaining("remove the other fields");
  }

  @Test
  void phrasesAgreeWithAPlainSearch() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      List<String> phrases =
          Stream.generate(() -> word(random, 1 + random.nextInt(5)))
              .limit(random.nextInt(12))
              .toList();
      String text = word(random, random.nextInt(14));
      assertThat(new Phrases(phrases).in(text))
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, phrases.size())
                  .filter(i -> text.contains(phrases.get(i)))
                  .mapToObj(
                      i ->
                          new Phrases.Occurrence(
                              i,
                              text.indexOf(phrases.get(i)),
                              text.indexOf(phrases.get(i)) + phrases.get(i).length()))
                  .toList());
    }
  }

  private static String word(Random random, int length) {
    return random
        .ints(length, 'a', 'c')
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private static PageDetails score(String compare, List<String> truth, List<String> candidates) {
    return Cases.score(compare, statements(truth), statements(candidates));
  }

  private static JsonNode statements(List<String> texts) {
    return Json.tree(
        Map.of("statements", texts.stream().map(text -> Map.of("text", text)).toList()));
  }
}
