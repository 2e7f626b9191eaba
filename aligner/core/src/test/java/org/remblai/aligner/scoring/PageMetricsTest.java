package org.remblai.aligner.scoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.remblai.aligner.Cases.instrument;
import static org.remblai.aligner.Cases.json;
import static org.remblai.aligner.Cases.score;
import static org.remblai.aligner.Cases.value;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.aligner.finding.PageDetails;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.PageMetrics;
import org.remblai.common.measure.Totals;

class PageMetricsTest {
  private static PageMetrics metrics(String compare, String truth, String prediction) {
    return new Scorer(instrument(compare, json(truth)))
        .score(json(truth), json(prediction))
        .metrics();
  }

  @Test
  void onlyWhatIsWhollyRightIsExact() {
    PageMetrics page =
        metrics(
            "{}",
            "[{n: Aubry, y: 1}, {n: Caron, y: 2}, {n: Dumas, y: 3}]",
            "[{n: Aubry, y: 1}, {n: Carol, y: 2}]");
    assertThat(page.metrics()).containsEntry("exact_records", new Fraction(2, 5));
    assertThat(page.fields().get("n")).containsEntry("exact", new Fraction(2, 5));
    assertThat(page.fields().get("y"))
        .containsEntry("exact", new Fraction(4, 5))
        .doesNotContainKey("cer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                            | [{n: Aubry}, {n: Caron}] | [{n: Aubri}]            | 6 | 10
          {}                            | [{n: Aubry}]             | [{n: Aubry}, {n: Zed}]  | 3 | 5
          {fields: {n: exact}}          | {n: Aubry}               | {n: Aubrey}             | 1 | 5
          {fields: {n: token-set}}      | {n: ab cd}               | {n: cd ab}              | 4 | 5
          {}                            | {n: [abc, de]}           | {n: [de, abx, q]}       | 2 | 5
          {matching: transport}         | [{n: ab cd}]             | [{n: ab}, {n: cd}]      | 0 | 5
          {fields: {n: exact}}          | {n: [[ab, c], [de, f]]}  | {n: [[ab, x], [de, f]]} | 1 | 6
          """)
  void theErrorRateCountsEditsAndWhatIsMissedOrInvented(
      String compare, String truth, String prediction, int edits, int characters) {
    assertThat(metrics(compare, truth, prediction).fields().get("n"))
        .containsEntry("cer", new Fraction(edits, characters));
  }

  @Test
  void whatPlaysNoPartIsNamedAndCanBeTakenOutAgain() {
    PageMetrics page =
        metrics(
            "{records: items, fields: {name: exact, unit: {weight: 0}, discount: exact}}",
            "{buyer: {city: Metz}, blank: '', items: [{name: a, unit: kg, price: 2}]}",
            "{items: [{name: a, price: 2, colour: red}]}");
    Totals totals = new Totals();
    totals.add(page);
    assertThat(Json.read(Json.bytes(totals), Totals.class).figures().caveats())
        .containsExactly(
            "Left out by the task, though the truth has it: buyer, items.price, items.unit.",
            "Not compared, as only the prediction has it: items.colour.",
            "Not measured, as neither truth nor prediction has a value: discount.");
    totals.remove(page);
    assertThat(totals.figures().caveats()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {c: {$any: [Metz, Metz-Ville]}, n: 1}                          | {c: Metz-Ville, n: 1}            | 1
          {c: {$any: [Metz, null]}, n: 1}                                | {n: 1}                           | 1
          {c: {$any: [aaaa, bbbb]}}                                      | {c: bbbx}                        | 0.75
          [{n: {$any: [a, b]}}, {n: a}]                                  | [{n: a}, {n: b}]                 | 1
          [{$any: [{f: a, l: b}, {f: c, l: d}]}]                         | [{f: a, l: d}]                   | 0.5
          {e: {$any: [[{n: a}], [{n: b}, {n: {$any: [c, d]}}]]}}         | {e: [{n: d}, {n: b}]}            | 1
          {h: x, l: [{n: {$any: [a, b]}, p: [{$any: [1, 2]}, 3]}]}       | {h: x, l: [{n: b, p: [2, 3]}]}   | 1
          """)
  void theBestOfSeveralTrueAnswersCounts(String truth, String prediction, double softF1) {
    PageDetails page = score("{}", truth, prediction);
    assertThat(value(page, "soft_f1")).isEqualTo(softF1);
    assertThat(page.findings().isEmpty()).isEqualTo(softF1 == 1);
    assertThat(metrics("{}", truth, prediction).uncompared()).isNull();
  }

  @Test
  void anlsStarEqualsThatOfItsAuthorsPackage() throws IOException {
    try (InputStream file = getClass().getResourceAsStream("anls-star.jsonl")) {
      List<JsonNode> cases =
          Json.MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(file).readAll();
      assertThat(cases).hasSizeGreaterThan(100);
      for (JsonNode each : cases.subList(1, cases.size())) {
        assertThat(AnlsStar.of(each.get("truth"), each.get("prediction")))
            .as("%s", each)
            .isCloseTo(
                each.get("anls_star").asDouble(), within(cases.get(0).get("tolerance").asDouble()));
      }
    }
  }
}
