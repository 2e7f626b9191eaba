package org.remblai.common.value;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LettersTest {
  @ParameterizedTest
  @CsvSource({
    "Meiſter, meister",
    "Œuvre, oeuvre",
    "ﬁn, FIN",
    "Straße, STRASSE",
    "Muͤller, Müller",
    "Nguyễn, nguyen",
    "ΟΔΟΣ, οδός",
    "Ｔｏｋｙｏ, Tokyo",
    "كَتَبَ, كتب"
  })
  void oldFormsLigaturesAndAccentsFold(String one, String other) {
    assertThat(Letters.fold(one)).isEqualTo(Letters.fold(other));
  }

  @ParameterizedTest
  @CsvSource({"мой, мои", "їх, іх", "がき, かき", "कि, क", "ไม้, ไม่"})
  void aMarkThatMakesAnotherLetterStays(String one, String other) {
    assertThat(Letters.fold(one)).isNotEqualTo(Letters.fold(other));
    assertThat(Letters.withoutAccents(one)).isEqualTo(one);
  }
}
