package org.remblai.ingest.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusedEventTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  |                | {"collection": "herbal", "id": "vol1/7"}
          false |                | {"collection": "herbal", "id": "vol1/70"}
          false |                | {"collection": "other", "id": "vol1/7"}
          true  |                | {"collection": "herbal", "name": "vol1/7.xml"}
          true  |                | {"collection": "herbal", "name": "vol1.zip"}
          true  |                | {"collection": "herbal", "name": "vol1/7.txt", "text": "cut sh
          false |                | {"collection": "herbal", "name": "vol1/8.txt", "text": "cut sh
          true  | herbal/vol1/7.txt | no JSON at all
          false | other/vol1/7.txt  | no JSON at all
          """)
  void anEventIsAboutThePageThatItNames(boolean about, String key, String body) {
    assertThat(new RefusedEvent(key, body).isAbout("herbal", List.of("vol1/7"))).isEqualTo(about);
  }
}
