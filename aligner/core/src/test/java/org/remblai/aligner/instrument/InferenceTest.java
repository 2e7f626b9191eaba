package org.remblai.aligner.instrument;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.remblai.aligner.Cases.instrument;
import static org.remblai.aligner.Cases.json;
import static org.remblai.aligner.Cases.score;
import static org.remblai.aligner.Cases.value;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.aligner.scoring.Scorer;
import org.remblai.common.measure.Fraction;
import org.remblai.common.task.Task;

class InferenceTest {
  private static final String ORDER = "{buyer: Aubry, total: 12, items: [{name: Rope, price: 12}]}";

  private static double softF1(String compare, String truth, String prediction) {
    return value(score(compare, truth, prediction), "soft_f1");
  }

  private static List<String> comparators(String compare, String truth) {
    return instrument(compare, json(truth))
        .toJson()
        .get("fields")
        .propertyStream()
        .map(field -> field.getKey() + " " + field.getValue().path("with").asText("list"))
        .toList();
  }

  @Test
  void valuesBesideTheOnlyListCount() {
    assertThat(softF1("{}", ORDER, ORDER.replace("Aubry, total: 12", "Xxxxx, total: 3")))
        .isEqualTo(1.0 / 3);
    assertThat(instrument("{}", json("{note: '', items: [{name: Rope}]}")).records())
        .hasToString("items");
  }

  @Test
  void aListKeepsItsRepeatsUnlessTheTaskAsksForASet() {
    PageDetails page = score("{}", "{fees: [2, 2, 2, 7]}", "{fees: [7, 2]}");
    assertThat(value(page, "soft_f1")).isEqualTo(0.5);
    assertThat(page.findings().get(0).evidence().truth()).hasToString("[2,2]");
    assertThat(softF1("{}", "{fees: [2.5]}", "{fees: [2.5, 2.50]}")).isEqualTo(0.5);
    assertThat(softF1("{fields: {fees: jaccard}}", "{fees: [2, 2, 7]}", "{fees: [7, 2]}"))
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{}", "{records: rows}", "{fields: {rows: exact}}", "{matching: transport}"})
  void aRowKeepsItsOrderAndRowsNeedNot(String compare) {
    String truth = "{rows: [[Tar, 15, 20], [Oil, 30, 41]]}";
    assertThat(softF1(compare, truth, "{rows: [[Oil, 30, 41], [Tar, 15, 20]]}")).isEqualTo(1);
    assertThat(softF1(compare, truth, "{rows: [[Tar, 20, 15], [Oil, 30, 41]]}"))
        .isCloseTo(2.0 / 3, within(1e-9));
  }

  @Test
  void cellsAreComparedByTheirKind() {
    assertThat(softF1("{}", "[[Rope, '1 200,50', '007', '']]", "[[Ropy, 1200.5, '7']]"))
        .isEqualTo((0.75 + 1 + 0) / 3);
    assertThat(softF1("{}", "[[{t: a}, {t: b}]]", "[[{t: b}, {t: a}]]")).isZero();
  }

  @ParameterizedTest
  @CsvSource({"totla, total", "Total, total", "items.prise, items.price", "price, items.price"})
  void aFieldThatNearlyMatchesAnotherIsRefused(String slip, String meant) {
    assertThatThrownBy(
            () ->
                comparators(
                    "{records: ., fields: {buyer: exact, %s: exact}}".formatted(slip), ORDER))
        .hasMessageContaining("did you mean \"" + meant + "\"?");
  }

  @Test
  void aFieldThatIsNowhereEarnsNothing() {
    String compare = "{fields: {buyer: exact, discount: number}}";
    assertThat(softF1(compare, ORDER, "{buyer: Other}")).isZero();
    assertThat(softF1(compare, ORDER, "{buyer: Aubry, discount: 4}")).isEqualTo(0.5);
    assertThat(softF1("{fields: {line1: exact, line2: exact}}", "{line1: a}", "{line1: b}"))
        .isZero();
  }

  @Test
  void aFieldOfTheSchemaOrThePredictionIsNoSlip() {
    String compare = "compare: {fields: {buyer: exact, totals: number}}";
    Task declared =
        Task.fromJson(json("{name: t, schema: {properties: {totals: {}}}, " + compare + "}"));
    Scorer scorer = new Scorer(Instrument.resolve(declared, List.of(json(ORDER))));
    assertThat(scorer.score(json(ORDER), json("{buyer: x}")).metrics().metrics())
        .containsEntry("imq", new Fraction(0.5, 1));
    Instrument predicted =
        Instrument.resolve(
            Task.fromJson(json("{name: t, " + compare + "}")),
            List.of(json(ORDER)).iterator(),
            reader -> reader.accept(json("{totals: 1}")));
    assertThat(predicted.comparedPaths()).hasSize(2);
  }

  @Test
  void aDefaultAndWildcardsTakeInTheFieldsThatAreNotNamed() {
    String filing =
        "{name: a, city: b, net_sum: 1, tax: {vat_sum: 2, code: c}, lines: [{own_sum: 3, note: d}]}";
    assertThat(
            comparators(
                "{default: exact, fields: {name: token-set, '**.*_sum': number, 'tax.vat_*': ratcliff}}",
                filing))
        .containsExactly(
            "city exact",
            "lines list",
            "lines.note exact",
            "lines.own_sum number",
            "name token-set",
            "net_sum number",
            "tax.code exact",
            "tax.vat_sum ratcliff");
    assertThat(comparators("{fields: {'tax.*': exact}}", filing))
        .containsExactly("tax.code exact", "tax.vat_sum exact");
    assertThat(comparators("{default: {}, fields: {name: exact}}", "[{name: a, year: 3}]"))
        .containsExactly("name exact", "year number");
    assertThatThrownBy(() -> comparators("{default: exact, fields: {'taxes.*': exact}}", filing))
        .hasMessageContaining("names taxes.*");
  }

  @Test
  void aNamedFieldTakesFromTheDefaultWhatItDoesNotSay() {
    String compare = "{default: {with: exact, normalise: [lowercase]}, fields: {a: {weight: 3}}}";
    assertThat(softF1(compare, "{a: Oil, b: Tar, c: null}", "{a: OIL, b: Tan}")).isEqualTo(0.75);
  }

  @Test
  void aFieldEarnsNothingUnderItsFloor() {
    String compare = "{default: {floor: 0.75}}";
    assertThat(softF1(compare, "[{n: abcd}, {n: wxyz}]", "[{n: abce}, {n: wxaa}]"))
        .isEqualTo(0.75 / 2);
    assertThat(softF1(compare, "{in: [{n: abcd}]}", "{in: [{n: abee}]}")).isZero();
  }

  @Test
  void aDefaultToleranceOrOrderLeavesOtherKindsOfFieldAlone() {
    String truth = "{buyer: Aubry, day: 03/04/2018, total: 12}";
    String prediction = "{buyer: Aubry, day: 3 April 2018, total: 12.01}";
    for (String rule : List.of("{tolerance: 0.01}", "{order: dmy}")) {
      assertThat(comparators("{default: " + rule + "}", truth))
          .containsExactly("buyer levenshtein", "day date", "total number");
    }
    assertThat(softF1("{default: {order: dmy}}", truth, prediction)).isEqualTo(2.0 / 3);
    assertThat(
            softF1(
                "{default: {tolerance: 0.01}}",
                truth.replace("03/04/2018", "2018-04-03"),
                prediction))
        .isEqualTo(1);
    assertThat(comparators("{default: {with: number}}", truth)).contains("buyer number");
  }

  @Test
  void aMisspeltFieldOfTheHeaderIsMatchedToIt() {
    assertThatThrownBy(() -> instrument("{fields: {totl: number}}", json(ORDER)))
        .hasMessageEndingWith("did you mean \"total\"?");
  }

  @Test
  void aToleranceMayBeAShareOfTheTrueAmount() {
    String compare = "{fields: {sum: {tolerance: 1%}}}";
    assertThat(softF1(compare, "{sum: -200}", "{sum: -198}")).isEqualTo(1);
    assertThat(softF1(compare, "{sum: 198}", "{sum: 200}")).isZero();
  }

  @Test
  void everySettingSurvivesStorageAndSoDoesAnEarlierVersion() {
    JsonNode settled =
        instrument(
                "{metrics: [anls_star], default: {floor: 0.5}, fields: {sum: {tolerance: 2.5%}, discount: exact}}",
                json("{sum: 1, p: [1, 1], r: [[a, b]]}"))
            .toJson();
    assertThat(Instrument.fromJson(settled).toJson()).isEqualTo(settled);
    assertThat(Instrument.fromJson(settled).outdated()).isFalse();
    JsonNode released =
        json(
            "{version: 1, records: e, matching: assignment, threshold: 0.5, empty: skip, fields: {p: {with: jaccard, normalise: [trim], weight: 1, scalars: singleton}}}");
    assertThat(Instrument.fromJson(released).toJson()).isEqualTo(released);
    assertThat(Instrument.fromJson(released).outdated()).isTrue();
  }
}
