package org.remblai.common.value;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.page.Page;
import org.remblai.common.passage.Spread;

class AmountTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          2 417,60 EUR | 2417.60
          2'417.60     | 2417.60
          2,417.60     | 2417.60
          1.234.567,8  | 1234567.8
          1,23,456.50  | 123456.50
          RM9.00       | 9.00
          1.234        | 1234
          0.125        | 0.125
          1,234.567    | 1234.567
          .75          | 0.75
          -$.75        | -0.75
          Rs.500       | 500
          CHF 12.-     | 12
          -45,5        | -45.5
          −€45,50      | -45.50
          EUR -8.20    | -8.20
          $-8.20       | -8.20
          8.20-        | -8.20
          8,20- €      | -8.20
          8,20 €-      | -8.20
          ($1,208.20)  | -1208.20
          $ (8.20)     | -8.20
          (1854)       | 1854
          ٤٢٫٥         | 42.5
          """)
  void readsAnAmountAloneAndInRunningTextAlike(String printed, BigDecimal value) {
    assertThat(requireNonNull(Amount.of(printed)).value()).isEqualTo(value);
    assertThat(Amount.findAll("Due " + printed + " today"))
        .extracting(found -> found.value().value())
        .containsExactly(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "12 bis", "A-12", "RM-12", "1.2.3", "12, 15", "-5-", "(5", "f. 12"})
  void otherTextIsNoAmount(String text) {
    assertThat(Amount.of(text)).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pages 12-15          | 12 15          | 12 15
          A-12                 | 12             | 12
          10.50-20.50          | 10.5 20.5      | 10.5 20.5
          4.50- 3.25           | -4.5 3.25      | -4.5 3.25
          2 -3.25              | 2 -3.25        | 2 -3.25
          Total - 4.50         | 4.5            | 4.5 -4.5
          Total ----4.50       | 4.5            | 4.5
          Total ....50         | 50             | 50
          note (3)             | 3              | 3 -3
          Roux (1802-1870)     | 1802 1870      | 1802 1870
          2 150.25             | 2150.25        | 2150.25 2 150.25
          2  150.25            | 2 150.25       | 2 150.25
          p. 12,15             | 12.15          | 12.15 12 15
          p. 12,15,18          | 12 15 18       | 12 15 18
          -12,15               | -12.15         | -12.15
          """)
  void runningTextHasALikeliestReadingAndOthers(String text, String likeliest, String all) {
    assertThat(values(Amount.findAll(text))).isEqualTo(likeliest);
    assertThat(values(Amount.findAllReadings(text))).isEqualTo(all);
  }

  @ParameterizedTest
  @CsvSource({
    "USD 5, JPY 5, false",
    "$5, 5 €, false",
    "US$5, CAD 5, false",
    "$5 CAD, USD 5, false",
    "$5, USD 5, true",
    "5 euros, €5, true",
    "5 fr., CHF 5, true",
    "5, £5, true"
  })
  void amountsInDifferentCurrenciesDiffer(String one, String other, boolean same) {
    assertThat(requireNonNull(Amount.of(one)).isSameAs(requireNonNull(Amount.of(other))))
        .isEqualTo(same);
  }

  @Test
  void aPageKeepsTheGapsBetweenItsColumns() {
    Spread spread = new Spread(Page.ofText("a", "Nails   3    250.10\n4\t100\n1 200,50"), null);
    assertThat(values(Amount.findAll(spread.page().flat().withGaps())))
        .isEqualTo("3 250.1 4 100 1200.5");
  }

  @Test
  void whateverTheTextEachAmountAndDayThatIsFoundIsPrintedInItsRange() {
    Random random = new Random(5);
    String[] pieces = "0|1|12|345|2019|.|,|'| |\t|-|(|)|$|EUR|%|/|:|e|h|May|٣".split("\\|", -1);
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(random.nextInt(12), 0, pieces.length)
              .mapToObj(n -> pieces[n])
              .collect(joining());
      Amount whole = Amount.of(text);
      assertThat(whole == null || Digits.occurIn(text)).as(text).isTrue();
      for (Printed<Amount> found : Amount.findAllReadings(text)) {
        assertThat(found.range().of(text)).as(text).matches(Digits::occurIn);
      }
      for (Printed<Day> found : Day.findAll(text)) {
        assertThat(Day.of(found.range().of(text))).as(text).isNotNull();
      }
    }
  }

  private static String values(List<Printed<Amount>> found) {
    return found.stream().map(amount -> amount.value().toString()).collect(joining(" "));
  }
}
