package org.remblai.aligner.finding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.remblai.aligner.Cases.findings;
import static org.remblai.aligner.Cases.score;
import static org.remblai.aligner.Cases.value;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.measure.Owner;

class FindingsTest {
  private static final String TWO =
      "[{n: Aubry, p: [1, 2]}, {n: Aubry, p: [3, 4, 5]}, {n: Zola, p: [9]}]";
  private static final String ONE = "[{n: Zola, p: [9]}, {n: Aubry, p: [1, 2, 3, 4, 5]}]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Sari (Emile) | Emile Sari | word order
          Briand | Briand, ministre des affaires étrangères | added words, such as a role
          Babin-Chevaye | BABIN-CHEVAYE | case
          Bérard | Berard | accents
          S.-Denis | S. Denis | punctuation or spacing
          """)
  void aDifferenceOfFormIsNoWrongRecord(String truth, String prediction, String note) {
    PageDetails page =
        score("{}", "[{n: '" + truth + "'}, {n: Zola}]", "[{n: Zola}, {n: '" + prediction + "'}]");
    assertThat(findings(page)).containsExactly("form [0] [1] n");
    assertThat(page.findings().get(0).evidence().note()).isEqualTo(note);
  }

  @ParameterizedTest
  @CsvSource({
    "Bérard (Léon), Bérard (Léonus)",
    "rue 1 23, rue 12 3",
    "lot 12 34, lot 34 12",
    "Bérard Jean, Bérard Jean Victor"
  })
  void otherContentIsNoDifferenceOfForm(String truth, String prediction) {
    assertThat(findings(score("{}", "[{n: " + truth + "}]", "[{n: " + prediction + "}]")))
        .containsExactly("value-changed [0] [0] n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"assignment", "transport"})
  void aMergeIsNoOmissionAndASplitNoInvention(String matching) {
    assertThat(findings(score("{matching: " + matching + "}", TWO, ONE)))
        .containsExactly("merged [0, 1] [1]");
    assertThat(findings(score("{matching: " + matching + "}", ONE, TWO)))
        .containsExactly("split [1] [0, 1]");
  }

  @Test
  void aMergeIsSeenBesideAnInventedRecord() {
    PageDetails page =
        score("{matching: transport}", TWO, ONE.replace("}]", "}, {n: Quux, p: [77]}]"));
    assertThat(findings(page)).containsExactly("merged [0, 1] [1]", "spurious [] [2]");
    assertThat(value(page, "imq")).isEqualTo(1);
  }

  @Test
  void unrelatedPairsAreClassifiedAlikeWhateverTheirNumber() {
    assertThat(findings(score("{}", "[abc]", "[xyz]")))
        .containsExactly("omitted [0] []", "spurious [] [0]");
    assertThat(findings(score("{}", "[abc, def]", "[xyz, uvw]")))
        .containsExactly("omitted [0] []", "omitted [1] []", "spurious [] [0]", "spurious [] [1]");
  }

  @Test
  void aPairUnderTheThresholdIsAMissAndNoMatch() {
    PageDetails page = score("{threshold: 0.9}", "[abc, def]", "[abd, deg]");
    assertThat(findings(page))
        .containsExactly("omitted [0] []", "omitted [1] []", "spurious [] [0]", "spurious [] [1]");
    assertThat(page.pairs()).hasSize(2).noneMatch(PageDetails.Link::hit);
    assertThat(value(page, "f1")).isZero();
  }

  @Test
  void oneWrongFieldAmongThirtyIsListed() {
    String truth =
        IntStream.range(0, 30)
            .mapToObj(i -> "f" + i + ": word" + i)
            .collect(Collectors.joining(", ", "{", "}"));
    assertThat(findings(score("{}", truth, truth.replace("word17", "ward17"))))
        .containsExactly("value-changed [0] [0] f17");
  }

  @Test
  void missingAndExtraValuesAreToldApart() {
    assertThat(findings(score("{}", "{a: x, b: y, c: z, d: w, e: ''}", "{a: x, b: y, c: z, e: v}")))
        .containsExactly("value-missing [0] [0] d", "value-extra [0] [0] e");
  }

  @Test
  void aValueInTheWrongPlaceIsOneFinding() {
    assertThat(
            findings(
                score(
                    "{}",
                    "[{n: Aubry, p: [1, 2]}, {n: Zola, p: [9]}]",
                    "[{n: Aubry, p: [1]}, {n: Zola, p: [2, 9]}]")))
        .containsExactly("misattributed [0] [1] p");
    assertThat(
            findings(
                score("{}", "{a: x, b: y, job: baker, title: ''}", "{a: x, b: y, title: baker}")))
        .containsExactly("misattributed [0] [0] job");
  }

  @Test
  void aRepeatedRecordIsTheSystemsDoing() {
    PageDetails page = score("{matching: transport}", "[Aubry]", "[Aubry, Aubry]");
    assertThat(page.findings())
        .singleElement()
        .extracting(Finding::kind, Finding::owner)
        .containsExactly(Finding.Kind.SPURIOUS, Owner.SYSTEM);
  }

  @Test
  void aRecordOutOfOrderIsMoved() {
    assertThat(findings(score("{matching: ordered}", "[aaa, bbb, ccc]", "[ccc, aaa, bbb]")))
        .containsExactly("moved [2] [0]");
  }

  @Test
  void aNestedDifferenceNamesItsFieldAndTheTopRecord() {
    assertThat(
            findings(
                score(
                    "{}",
                    "[{n: Aubry, at: [{s: rue Neuve, k: x}, {s: quai Bas, k: y}]}]",
                    "[{n: Aubry, at: [{s: rue Veuve, k: x}]}]")))
        .containsExactlyInAnyOrder("value-changed [0] [0] at.s", "value-missing [0] [0] at");
  }
}
