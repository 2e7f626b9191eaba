package org.remblai.aligner.scoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.remblai.aligner.Cases.instrument;
import static org.remblai.aligner.Cases.json;
import static org.remblai.aligner.Cases.score;
import static org.remblai.aligner.Cases.value;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.remblai.aligner.Cases;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.document.DocumentLimits;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.PageMetrics;

class ScorerTest {
  @Test
  void eachMetricFollowsItsDefinition() {
    PageDetails page = score("{}", "[aaaa, bbbb, cccc]", "[aaaa, bxxx]");
    assertThat(page.metrics())
        .extractingFromEntries(
            m -> m.getKey() + " " + m.getValue().numerator() + "/" + m.getValue().denominator())
        .contains(
            "imq 1.25/3.0",
            "soft_precision 1.25/2.0",
            "soft_f1 2.5/5.0",
            "amq 1.25/2.0",
            "recall 1.0/3.0",
            "precision 1.0/2.0",
            "f1 2.0/5.0");
    assertThat(value(page, "omq")).isCloseTo(3 / (1.5 + 1 + 1.6), within(1e-12));
    assertThat(value(page, "wasserstein")).isCloseTo(0.75 / 3 + 1.0 / 3, within(1e-12));
  }

  @Test
  void aZeroDenominatorGivesNoValue() {
    PageDetails page = score("{}", "[abc]", "[]");
    assertThat(page.metrics().get("imq").value()).isZero();
    assertThat(page.metrics().get("precision").value()).isNull();
  }

  @Test
  void junkEarnsNoRecall() {
    List<String> truth =
        IntStream.range(0, 23).mapToObj(i -> "Senator " + (char) ('a' + i)).toList();
    List<String> junk = new ArrayList<>(Collections.nCopies(22, "#?#?#?#"));
    junk.add(truth.get(7));
    assertThat(value(score("{}", Json.tree(truth), Json.tree(junk)), "recall")).isEqualTo(1.0 / 23);
  }

  @Test
  void ofEquallyGoodMatchingsThatWithTheMostHitsWins() {
    assertThat(value(score("{}", "[aa, ba]", "[aa, ab]"), "f1")).isEqualTo(1);
    assertThat(value(score("{}", "[ba, aa]", "[aa, ab]"), "f1")).isEqualTo(1);
    assertThat(value(score("{threshold: 0.6}", "[aa, ba]", "[aa, ab]"), "f1")).isEqualTo(0.5);
  }

  @Test
  void fieldsEmptyOnBothSidesAgreeOrAreSkipped() {
    String truth = "{a: x, b: null}";
    assertThat(value(score("{fields: {a: exact, b: exact}}", truth, "{a: y, b: ''}"), "imq"))
        .isEqualTo(0.5);
    assertThat(value(score("{}", truth, "{a: y}"), "imq")).isZero();
  }

  @Test
  void aNestedListIsOneFieldAndANestedObjectIsNot() {
    String compare = "{records: ., fields: {n: exact, at.s: exact, at.k: exact}}";
    assertThat(
            value(
                score(compare, "{n: a, at: [{s: b, k: c}]}", "{n: a, at: [{s: x, k: y}]}"), "imq"))
        .isEqualTo(1.0 / 2);
    assertThat(value(score(compare, "{n: a, at: {s: b, k: c}}", "{n: a, at: {s: x, k: y}}"), "imq"))
        .isEqualTo(1.0 / 3);
  }

  @Test
  void aFieldMayBeAListInSomeRecordsAndTextInOthers() {
    String truth = "[{n: a, at: [{s: b}]}, {n: c, at: see a}, {n: d, x: {y: e}}, {n: f, x: abcd}]";
    assertThat(value(score("{}", truth, truth), "imq")).isEqualTo(1);
    assertThat(
            Cases.findings(
                score("{}", truth, truth.replace("see a", "see b").replace("abcd", "abce"))))
        .containsExactly("value-changed [1] [1] at", "value-changed [3] [3] x");
  }

  @Test
  void weightsShareOutARecord() {
    assertThat(
            value(
                score("{fields: {a: {weight: 3}, b: exact}}", "{a: x, b: y}", "{a: x, b: z}"),
                "imq"))
        .isEqualTo(0.75);
  }

  @Test
  void listsNestToAnyDepth() {
    String deep = "{v: a, k: [{v: other}, ".repeat(40) + "{v: end}" + "]}".repeat(40);
    PageDetails page = score("{records: .}", deep, deep.replace("end", "and"));
    assertThat(Cases.findings(score("{records: .}", deep, deep))).isEmpty();
    assertThat(value(page, "imq")).isCloseTo(1, within(1e-9));
  }

  @Test
  void eachFieldHasItsOwnFigures() {
    JsonNode truth = json("[{n: a, job: b, at: [{s: c}, {s: d}]}, {n: e, job: f}]");
    PageMetrics page =
        new Scorer(instrument("{}", truth))
            .score(truth, json("[{n: a, job: b, at: [{s: c}]}, {n: e}]"))
            .metrics();
    assertThat(page.fields().get("job"))
        .containsEntry("imq", new Fraction(1, 2))
        .containsEntry("soft_precision", new Fraction(1, 1));
    assertThat(page.fields().get("at.s")).containsEntry("imq", new Fraction(1, 2));
  }

  @Test
  void transportScoresNoLossForASplitOfText() {
    PageDetails page =
        score(
            "{matching: transport}",
            "[It shall log and it shall alert]",
            "[it shall alert, It shall log and]");
    assertThat(value(page, "soft_f1")).isEqualTo(1);
  }

  @Test
  void anInstrumentSurvivesItsJson() {
    JsonNode truth =
        json("{rows: [{'No.': '007', sum: '9,50', on: 25/12/2018, at: [{s: x, p: [1]}]}]}");
    Instrument inferred = instrument("{}", truth);
    Instrument stored = Instrument.fromJson(Json.read(Json.bytes(inferred), JsonNode.class));
    assertThat(stored.toJson()).isEqualTo(inferred.toJson());
    assertThat(stored.toJson().findValuesAsText("with"))
        .containsExactly("exact", "jaccard", "levenshtein", "date", "number");
    assertThat(new Scorer(stored).score(truth, truth).metrics().fields().get("No\\."))
        .containsEntry("imq", new Fraction(1, 1));
  }

  @Test
  void aKeyThatTheTruthLacksIsRefusedWithTheNearest() {
    JsonNode truth = json("{entries: [{name: a}]}");
    assertThatThrownBy(() -> instrument("{records: entrys}", truth))
        .hasMessageContaining("did you mean \"entries\"");
    assertThatThrownBy(() -> instrument("{fields: {nane: exact}}", truth))
        .hasMessageContaining("did you mean \"name\"");
  }

  @Test
  void aPagePastTheLimitsIsRefused() {
    Scorer scorer = new Scorer(instrument("{}", json("[a]")));
    assertThatThrownBy(
            () ->
                scorer.score(json("[a]"), Json.tree(List.of("a".repeat(DocumentLimits.TEXT + 1)))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("100,001 characters");
    assertThatThrownBy(
            () ->
                scorer.score(
                    json("[a]"), Json.tree(Collections.nCopies(DocumentLimits.LIST + 1, "a"))))
        .hasMessageContaining("250,001 items");
  }
}
