package org.remblai.ingest.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.common.json.Json;

class EditTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"e": [{"n": "A", "p": [1]}, {"n": "B"}]} | {"e": [{"n": "A", "p": [1, 7]}, {"n": "B"}]} | /e/0/p/1: null to 7
          {"e": ["B", "C"]}                         | {"e": ["A", "B", "C"]}                       | /e/0: null to "A"
          {"e": ["A", "A"]}                         | {"e": ["A"]}                                 | /e/1: "A" to null
          {"e": [1, 2]}                             | {"e": [2, 1]}                                | /e: [1,2] to [2,1]
          {"a/b": 1}                                | {"a/b": 2}                                   | /a~1b: 1 to 2
          null                                      | {"n": 1}                                     | : null to {"n":1}
          """)
  void findsTheSmallestValueThatDiffers(String before, String after, String expected)
      throws IOException {
    assertThat(
            Edit.of(
                new TruthChange("p", Json.MAPPER.readTree(before), Json.MAPPER.readTree(after))))
        .map(edit -> edit.pointer() + ": " + edit.before() + " to " + edit.after())
        .containsExactly(expected);
  }
}
