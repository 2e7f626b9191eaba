package org.remblai.common.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;

class PageTest {
  /** The stored form. Every page's version depends on it, so it may never change. */
  private static final String STORED =
      """
      {"id":"vol2/0001","next":"vol2/0002","sheets":[{"blocks":[{"box":[0,0,90,30],"lines":[\
      [0,9,[0,0,90,10],null,[[0,2,[0,0,20,10],96],[3,9,[30,0,60,10],null]],null],\
      [10,13,[0,20,30,10],80,[],"ruelle"]],"role":"body"}],"end":13,"image":"0001.jpg",\
      "size":{"height":200,"unit":"mm10","width":100},"start":0}],"text":"吉田 Dupont\\nrue"}\
      """;

  private static Page read(String json) {
    return Json.read(json.getBytes(UTF_8), Page.class);
  }

  @Test
  void theStoredFormRoundTrips() {
    assertThat(new String(Json.canonical(read(STORED)), UTF_8)).isEqualTo(STORED);
  }

  @Test
  void anIdAndATextAreEnough() {
    assertThat(read("{\"id\": \"a\", \"text\": \"𠮷田\"}")).isEqualTo(Page.ofText("a", "𠮷田"));
  }

  @Test
  void aSpanIsFittedToItsWordsOrElseToItsLine() {
    assertThat(read(STORED).zones(new Span(4, 12)))
        .containsExactly(new Zone(0, new Box(30, 0, 60, 10)), new Zone(0, new Box(0, 20, 30, 10)));
  }

  @Test
  void aBoxScalesToAnImageByTheSizeOfItsSheet() {
    Size size = new Size(12000, 24000, Size.LengthUnit.INCH1200);
    assertThat(size.onImage(new Box(1200, 2400, 600, 120), 1000, 2000))
        .contains(new Box(100, 200, 50, 10));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "id":"vol2/0001" | "id":" "   | has no id
          "text"           | "other"    | has no text
          [3,9,            | [3,12,     | the word from 3 to 12
          [10,13,          | [8,13,     | the line from 8 to 13
          "start":0        | "start":1  | do not cover
          "end":13         | "end":14   | the sheet from 0 to 14
          ,96]             | ,960]      | confidence is 960
          [0,0,20,10]      | [0,0,-2,1] | negative size
          "unit"           | "other"    | size is incomplete
          "lines":[        | "lines":[null, | lists null
          """)
  void anInconsistentPageIsRefused(String sound, String broken, String cause) {
    assertThatThrownBy(() -> read(STORED.replace(sound, broken)))
        .rootCause()
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }
}
