package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(FourProcesses.Shared.class)
class StreamingIT {
  private final FourProcesses services;
  private final User user;

  StreamingIT(FourProcesses services) {
    this.services = services;
    this.user = services.user;
  }

  @Test
  void predictionsPagesAndTruthComeInAnyOrderAndEndWithTheFigureOfScore() throws Exception {
    Path task = user.writes("stream/task.json", Herbal.COMPARE);
    Path truth =
        user.writes(
            "stream/truth.jsonl",
            Herbal.document("a", "Borage")
                + Herbal.document("b", "Rue", "Sage")
                + Herbal.document("c", "Tansy"));
    String a =
        with(
            Herbal.document("a", "Borage"),
            "\"text\": \"Borage, 4.\", \"usage\": {\"tokens_in\": 70}");
    String b = Herbal.document("b", "Rue");
    String c = Herbal.document("c", "Thyme");

    user.runs("truth", "add", "--collection", "stream", truth);
    JsonNode early = post("stream", a + "{\"id\": \"torn\", \"data\":\n");
    assertThat(early.path("added").asInt()).isEqualTo(1);
    assertThat(early.at("/refused/0/line").asInt()).isEqualTo(2);
    assertThat(early.path("runs")).isEmpty();
    services.api("PUT", "collections/stream/files/c.txt", "Tansy, 9.");

    User.Result appended =
        user.tries(
            "run",
            "--json",
            "--append",
            "--task",
            task,
            "--collection",
            "stream",
            "--system",
            "vision",
            "--prediction",
            user.writes("stream/b.jsonl", "not JSON\n" + b));
    assertThat(appended.exit()).as(appended.err()).isEqualTo(2);
    assertThat(appended.err()).contains("b.jsonl, line 1: not valid JSON", "1 new");
    assertThat(pages(appended.json())).isEqualTo("2 scored, 0 failed, 1 waiting");
    assertThat(Herbal.fraction(appended.json(), "grounded_values")).isEqualTo("1/1");

    send(
        "{\"version\": 1, \"collection\": \"stream\", \"system\": \"vision\", \"id\": \"no data\"}");
    send(with(c, "\"version\": 1, \"collection\": \"stream\", \"system\": \"vision\""));
    JsonNode last =
        await()
            .until(
                () -> newest("stream"),
                entry -> pages(entry).equals("3 scored, 0 failed, 0 waiting"));
    JsonNode scored =
        user.runs(
                "score",
                "--json",
                "--task",
                task,
                "--truth",
                truth,
                "--prediction",
                user.writes("stream/all.jsonl", a + b + c))
            .json();
    assertThat(last.at("/metrics/soft_f1")).isEqualTo(scored.at("/metrics/soft_f1"));
    assertThat(last.at("/cost/tokens_in").asInt()).as("%s", last.path("cost")).isEqualTo(70);
    await().until(() -> services.get("dead-letters").toString().contains("remblai.predictions"));
    for (JsonNode letter : services.get("dead-letters").path("items")) {
      if (letter.path("topic").asText().equals("remblai.predictions")) {
        services.api("POST", "dead-letters/" + letter.path("id") + "/drop", "");
      }
    }

    JsonNode again = post("stream", a + b + c);
    assertThat(again.path("unchanged").asInt()).isEqualTo(3);
    assertThat(again.path("revision")).isEqualTo(last.path("revision"));

    post("stream", Herbal.document("c", "Tansy"));
    await().until(() -> Herbal.fraction(newest("stream"), "recall").equals("3/4"));
  }

  @Test
  void appendingToAnImportKeepsItsRunAndLetsTheMissingPagesWait() throws Exception {
    JsonNode imported =
        user.runs(
                "run",
                "--json",
                "--task",
                user.writes("grown/task.json", Herbal.COMPARE),
                "--collection",
                "grown",
                "--system",
                "vision",
                "--truth",
                user.writes(
                    "grown/truth.jsonl",
                    Herbal.document("a", "Borage")
                        + Herbal.document("b", "Rue")
                        + Herbal.document("c", "Sage")),
                "--prediction",
                user.writes("grown/first.jsonl", Herbal.document("a", "Borage")))
            .json();
    assertThat(pages(imported)).isEqualTo("1 scored, 2 failed, 0 waiting");
    JsonNode run = newest("grown").path("run");

    JsonNode appended =
        user.runs(
                "run",
                "--json",
                "--append",
                "--collection",
                "grown",
                "--system",
                "vision",
                "--prediction",
                user.writes("grown/second.jsonl", Herbal.document("b", "Rue")))
            .json();

    assertThat(pages(appended)).isEqualTo("2 scored, 0 failed, 1 waiting");
    assertThat(Herbal.fraction(appended, "recall")).isEqualTo("2/2");
    assertThat(newest("grown").path("run")).isEqualTo(run);
  }

  private JsonNode post(String collection, String lines) throws Exception {
    return services.api("POST", "collections/" + collection + "/predictions?system=vision", lines);
  }

  private void send(String event) throws Exception {
    services.servers.send(new ProducerRecord<>("remblai.predictions", "stream", event));
  }

  private JsonNode newest(String collection) throws Exception {
    JsonNode entries = services.get("measurements?collection=" + collection).path("items");
    return entries.path(entries.size() - 1);
  }

  private static String with(String line, String members) {
    return "{" + members + ", " + line.substring(1);
  }

  private static String pages(JsonNode entry) {
    JsonNode pages = entry.at("/scope/corpus/pages");
    return "%s scored, %s failed, %s waiting"
        .formatted(pages.path("scored"), pages.path("failed"), pages.path("waiting"));
  }
}
