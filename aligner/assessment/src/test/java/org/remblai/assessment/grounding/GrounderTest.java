package org.remblai.assessment.grounding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.remblai.assessment.Yaml.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Fraction;
import org.remblai.common.page.Block;
import org.remblai.common.page.BlockRole;
import org.remblai.common.page.Box;
import org.remblai.common.page.Line;
import org.remblai.common.page.Page;
import org.remblai.common.page.Sheet;
import org.remblai.common.task.Task;
import org.remblai.common.text.Decoding;
import org.remblai.testing.Checkout;

class GrounderTest {
  @Test
  void theSameNameTwiceIsGroundedAtEachOwnPlace() {
    JsonNode values =
        ground(
                "Adam, 1.\nAdam, 2.\nAdam, 2.",
                "[{n: Adam, p: 2}, {n: Adam, p: 1}, {n: Adam, p: 2}]")
            .values();
    assertThat(
            Stream.of("/0/n", "/1/n", "/2/n")
                .map(pointer -> values.get(pointer).get("start").asInt()))
        .containsExactly(9, 0, 18);
  }

  @Test
  void aCrossReferenceWithItsNeighboursNumbersIsFlagged() {
    Grounding grounding =
        ground(
            "Adam (Jean). — V. Jean Adam.\nBlin. — Parle, p. 4, 5, 6.",
            "[{n: Adam (Jean), p: [4, 5, 6]}]");

    assertThat(grounding.values().findValuesAsText("status"))
        .containsExactly("grounded", "misattributed", "misattributed", "misattributed");
    assertThat(grounding.omissions())
        .extracting(Omission::text)
        .containsExactly("Blin. — Parle, p. 4, 5, 6.");
    assertThat(grounding.fractions())
        .containsEntry("grounded_values", new Fraction(1, 4))
        .containsEntry("claimed_entries", new Fraction(1, 2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Owed -12.50              | 12.5                | ungrounded
          Owed -12,50              | 12                  | ungrounded
          Owed 12.50               | -12.5               | ungrounded
          Owed (12.50)             | -12.5               | grounded
          Owed - 12.50             | 12.5                | grounded
          Owed 12,50 €             | 'EUR 12.50'         | grounded
          Owed 12,50 €             | 'USD 12.50'         | ungrounded
          Nails   3   250.00       | 250                 | grounded
          Nails   3   250.00       | 3250                | ungrounded
          No. 123                  | '00123'             | ungrounded
          Paid 3 May 1999          | '1999-05-03'        | grounded
          Paid 3.5.99              | '1999-05-03'        | grounded
          Paid 3.5.1999, line 14   | '1999-05-14'        | ungrounded
          Paid 1/11/1999           | '11/2/1999'         | ungrounded
          Paid 13 September 1999   | '14 September 1999' | ungrounded
          Paid 13 Septemher 1999   | '13 September 1999' | grounded
          Meiſter Bœuf             | Meister Boeuf       | grounded
          мой                      | мои                 | ungrounded
          """)
  void aValueIsGroundedByWhatItMeans(String page, String value, String status) {
    assertThat(ground(page, "{v: " + value + "}").values().findValuesAsText("status"))
        .containsExactly(status);
  }

  @Test
  void anExamplesValuesAreUngrounded() {
    assertThat(ground("Adam, p. 157.", "[{n: Morel, p: [57]}]").values().findValuesAsText("status"))
        .containsExactly("ungrounded", "ungrounded");
  }

  @Test
  void anInventedZeroIsNotFoundInAnAmountsCents() {
    JsonNode values =
        ground("Total 2 417,00\nCash 9.00", "{total: 2417, cash: '9.0', vat: 0}").values();
    assertThat(values.findValuesAsText("status"))
        .containsExactly("grounded", "grounded", "ungrounded");
  }

  @Test
  void aSkippedPageNumberIsAnOmissionAndAYearIsNot() {
    Grounding grounding =
        ground("Adam. — Budget de 1931, p. 4, 5; son avis, p. 4.", "[{n: Adam, p: [4]}]");
    assertThat(grounding.omissions()).extracting(Omission::text).containsExactly("5");
    assertThat(grounding.fractions()).containsEntry("claimed_numbers", new Fraction(1, 2));
  }

  @Test
  void anOverlookedAmountIsListedOnceAndWhole() {
    Grounding grounding = ground("Adam, rope: 13.50, tar: 2,417.60.", "[{n: Adam, sums: [13.5]}]");
    assertThat(grounding.omissions()).extracting(Omission::text).containsExactly("2,417.60");
  }

  @Test
  void findsAWordWhereThereAreNoSpaces() {
    assertThat(ground("請求元は山田商事です", "{n: 山田商事}").values().get("/n"))
        .isEqualTo(yaml("{status: grounded, start: 4, end: 8}"));
  }

  @Test
  void offsetsCountCodePoints() {
    assertThat(ground("𠮷田 Dupont", "{n: Dupont}").values().get("/n"))
        .isEqualTo(yaml("{status: grounded, start: 3, end: 9}"));
  }

  @Test
  void aBrokenWordSpansItsOriginalHyphen() {
    assertThat(ground("rue  Dau-\nphine (bis)", "{s: Dauphine (bis)}").values().get("/s"))
        .isEqualTo(yaml("{status: grounded, start: 5, end: 21}"));
  }

  @Test
  void aMendedOrReorderedValueIsApproximate() {
    JsonNode values =
        ground("Emile Sari, Jaoques Duroux", "{a: Sari (Emile), b: Jacques Duroux, c: Sar}")
            .values();
    assertThat(values)
        .isEqualTo(
            yaml(
                """
                /a: {status: grounded, start: 0, end: 10, approximate: true}
                /b: {status: grounded, start: 12, end: 26, approximate: true}
                /c: {status: ungrounded}
                """));
  }

  @Test
  void aDateIsNeverApproximate() {
    assertThat(ground("on 12/03/2018", "{d: 13/03/2018}").values().at("/~1d/status").asText())
        .isEqualTo("ungrounded");
  }

  @Test
  void aValueHasTheBoxOfItsLine() {
    Line line = new Line(0, 4, new Box(10, 20, 30, 40), null, List.of(), null);
    Page page =
        new Page(
            "p",
            "Adam",
            null,
            List.of(
                new Sheet(
                    0, 4, null, null, List.of(new Block(BlockRole.BODY, null, List.of(line))))));

    assertThat(
            Grounder.of(Task.unnamed())
                .ground(page, null, yaml("n: Adam"), null)
                .values()
                .at("/~1n/boxes"))
        .isEqualTo(yaml("[{sheet: 0, box: [10, 20, 30, 40]}]"));
  }

  @Test
  void flagsTheNumbersThatThePublishedPipelineBorrowed() throws IOException {
    Grounder grounder = Grounder.of(Task.read(Checkout.shared("data/senate-1931/published.yaml")));
    JsonNode data =
        Json.MAPPER.readTree(
            Checkout.shared("data/senate-1931/predictions/raw/page_02.json").toFile());

    JsonNode values = grounder.ground(senatePage("page_02"), null, data, null).values();

    // The first eight belong to an entry of the page before.
    assertThat(
            IntStream.range(0, 11)
                .mapToObj(
                    i ->
                        values
                            .get("/listes_des_intervenants/0/references_pages/" + i)
                            .get("status")
                            .asText()))
        .containsExactlyElementsOf(
            Stream.concat(
                    Collections.nCopies(8, "misattributed").stream(),
                    Collections.nCopies(3, "grounded").stream())
                .toList());
  }

  private static Page senatePage(String id) {
    return Page.ofText(
        id, Decoding.read(Checkout.shared("data/senate-1931/ocr/raw/" + id + ".txt")));
  }

  @Test
  void aPlaceThatCameWithAValueCountsOnlyIfTheValueIsPrintedThere() {
    JsonNode claimed =
        yaml(
            "{/plant: {status: grounded, start: 0, end: 3}, /bed: {status: grounded, start: 8, end: 9}}");

    Grounding grounding =
        Grounder.of(Task.unnamed())
            .ground(Page.ofText("p", "Rue, 7, 7."), null, yaml("{plant: Tansy, bed: 7}"), claimed);

    assertThat(grounding.values())
        .isEqualTo(
            yaml("{/plant: {status: ungrounded}, /bed: {status: grounded, start: 8, end: 9}}"));
  }

  private static Grounding ground(String text, String data) {
    return Grounder.of(Task.unnamed()).ground(Page.ofText("p", text), null, yaml(data), null);
  }
}
