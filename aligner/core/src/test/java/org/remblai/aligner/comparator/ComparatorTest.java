package org.remblai.aligner.comparator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.remblai.aligner.Cases;
import org.remblai.common.failure.BadInputException;

class ComparatorTest {
  @ParameterizedTest(name = "{0}: {1} against {2}")
  @CsvFileSource(resources = "qualities.txt", delimiter = '|', quoteCharacter = '`')
  void givesTheKnownQuality(String rule, String truth, String prediction, double quality) {
    assertThat(quality(rule, truth, prediction)).isCloseTo(quality, within(5e-5));
  }

  @Test
  void aDateThatNothingSettlesAsksForItsOrder() {
    for (String rule : List.of("{with: date}", "{}")) {
      assertThatThrownBy(() -> quality(rule, "03/04/2018", "'2018-04-03'"))
          .hasMessageContainingAll("03/04/2018", "order: dmy");
      assertThatThrownBy(() -> quality(rule, "'2018-04-03'", "03/04/2018"))
          .isInstanceOf(BadInputException.class);
    }
  }

  @Test
  void otherDatesOfTheTruthSettleTheOrder() {
    String truth = "[{d: 03/04/2018}, {d: 12/25/2018}]";
    assertThat(
            Cases.value(Cases.score("{}", truth, "[{d: 4 March 2018}, {d: '2018-12-25'}]"), "imq"))
        .isEqualTo(1);
  }

  @Test
  void otherAmountsOfTheTruthSettleTheDecimalMark() {
    String truth = "[{n: '1.234'}, {n: '9,50'}]";
    assertThat(Cases.value(Cases.score("{}", truth, "[{n: 1234}, {n: 9.5}]"), "imq")).isEqualTo(1);
    assertThat(Cases.value(Cases.score("{}", truth, "[{n: 1.234}, {n: 9.5}]"), "imq"))
        .isEqualTo(0.5);
  }

  private static double quality(String rule, String truth, String prediction) {
    return Cases.value(
        Cases.score(
            "{records: ., fields: {f: " + rule + "}}",
            "{f: " + truth + "}",
            "{f: " + prediction + "}"),
        "imq");
  }
}
