package org.remblai.ingest.replacement;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileEndingsTest {
  @ParameterizedTest
  @CsvSource({
    "scan.001, scan.002, true",
    "v.1/f12.recto, v.1/f12.verso, true",
    "v.1/scan, v.1/scan.2, true",
    "scan.001, scan.001, false",
    "1.txt, 1.XML, false",
    "1, 1.hocr, false"
  })
  void onlyEndingsThatNameNoFormatTellTwoPagesApart(String one, String other, boolean clash) {
    assertThat(FileEndings.clash(one, other)).isEqualTo(clash);
  }
}
