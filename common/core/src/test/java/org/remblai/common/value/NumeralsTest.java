package org.remblai.common.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumeralsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "2 417,60 EUR|2417.60",
        "2'417.60|2417.60",
        "2,417.60|2417.60",
        "RM9.00|9.00",
        "1.234|1234",
        "0.125|0.125",
        "1,234.567|1234.567",
        "-45,5|-45.5",
        "A-12|12",
        "٤٢|42"
      })
  void readsAnAmountHoweverItIsSpelled(String printed, BigDecimal value) {
    assertThat(Numerals.parse(printed)).isEqualTo(value);
  }
}
