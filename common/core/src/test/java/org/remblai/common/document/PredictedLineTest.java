package org.remblai.common.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.remblai.common.json.Json;
import org.remblai.common.outcome.Ballot;
import org.remblai.common.outcome.Effort;

class PredictedLineTest {
  private static Document line(String beside) {
    return new RawDocument(
            "a",
            "{\"id\": \"a\", \"data\": {\"name\": \"Rue\"}, " + beside + "}",
            Path.of("lines.jsonl"),
            1,
            true)
        .parse();
  }

  @Test
  void allThatALineSaysSurvivesAnUploadAndReachesItsBallot() {
    Document read =
        line(
            """
        "grounding": {"/name": {"start": 4, "end": 7}}, "confidence": {"/name": 0.5},
        "meta": {"year": 1854}, "usage": {"calls": 2, "tokens_in": 30, "milliseconds": 9}""");

    Ballot ballot =
        new RawDocument("a", new String(Json.bytes(read), UTF_8), Path.of("upload"), 1, true)
            .parse()
            .ballot()
            .castBy("first");

    assertThat(ballot.grounding().at("/~1name/start").asInt()).isEqualTo(4);
    assertThat(ballot.confidence().path("/name").asDouble()).isEqualTo(0.5);
    assertThat(ballot.meta().path("year").asInt()).isEqualTo(1854);
    assertThat(Json.MAPPER.convertValue(ballot.usage(), Effort.class))
        .isEqualTo(new Effort(2, 30, 0, 9));
  }

  @Test
  void usageIsReadAsModelApisReportIt() {
    assertThat(line("\"usage\": {\"prompt_tokens\": 12, \"completion_tokens\": 5}").usage())
        .isEqualTo(new Effort(1, 12, 5, 0));
  }

  @Test
  void usageThatCountsNothingIsLeftOut() {
    assertThat(line("\"usage\": \"archival\"").usage()).isNull();
    assertThat(line("\"usage\": {\"tokens_in\": \"many\"}").usage()).isNull();
  }
}
