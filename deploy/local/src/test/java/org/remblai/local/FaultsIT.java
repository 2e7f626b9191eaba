package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.remblai.local.Herbal.document;
import static org.remblai.local.Herbal.fraction;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.common.json.Json;
import org.remblai.common.task.Task;
import org.remblai.service.event.Topics;

@ExtendWith(FourProcesses.Shared.class)
class FaultsIT {
  final FourProcesses services;

  FaultsIT(FourProcesses services) {
    this.services = services;
  }

  @Test
  void aPoisonRecordIsSetAsideAndBlocksNothing() throws Exception {
    List<String> topics =
        List.of(Topics.OCR, Topics.REQUESTS, Topics.EXTRACTIONS, Topics.OUTCOMES, Topics.RUNS);
    for (String topic : topics) {
      services.servers.send(new ProducerRecord<>(topic, "poisoned/a", "{not JSON"));
    }

    services.api("PUT", "collections/poisoned/files/a.txt", "Borage, 4.");
    Herbal.openRun(services, "poisoned", document("a", "Borage"));

    assertThat(services.measurement("poisoned", 1).at("/scope/corpus/pages/without_truth").asInt())
        .isEqualTo(1);
    await()
        .untilAsserted(
            () ->
                assertThat(services.servers.topic(Topics.DEAD_LETTERS))
                    .filteredOn(letter -> letter.value().equals("{not JSON"))
                    .map(
                        letter ->
                            new String(letter.headers().lastHeader("remblai-topic").value(), UTF_8))
                    .containsAll(topics));
  }

  @Test
  void pagesAreCountedOnceThoughSentAgainAndRevisedWhileTheAlignerIsDead() throws Exception {
    services.kill("aligner");
    try {
      services.api("PUT", "collections/outage/files/a.txt", "Borage, 4.");
      services.api("PUT", "collections/outage/files/b.txt", "Rue, 7.");
      services.api(
          "POST", "collections/outage/truth", document("a", "Borage") + document("b", "Sage"));
      Herbal.openRun(services, "outage", document("a", "Borage") + document("b", "Rue"));
      await()
          .atMost(Duration.ofSeconds(30))
          .pollInterval(Duration.ofSeconds(1))
          .until(() -> sent("outage/a") >= 2);
      services.api("POST", "collections/outage/truth", document("b", "Rue", "Tansy"));
    } finally {
      services.revive("aligner");
    }

    JsonNode entry = services.measurement("outage", 1);

    assertThat(fraction(entry, "recall")).isEqualTo("2/3");
    assertThat(entry.at("/scope/corpus/pages/scored").asInt()).isEqualTo(2);
  }

  @Test
  void aModelThatIsNamedByAPathIsNotOpened() throws Exception {
    services.api("PUT", "collections/pathed/files/a.txt", "Borage, 4.");
    Path model = services.user.writes("private.gguf", "GGUF");
    ObjectNode request =
        Json.object().put("collection", "pathed").put("system", "s").put("model", model.toString());
    request.set("task", Task.read(Herbal.extractionTask(services.user)).toJson());

    String run = services.api("POST", "runs", request.toString()).path("id").asText();

    assertThat(services.measurement("pathed", 1).at("/scope/corpus/pages/failed").asInt())
        .isEqualTo(1);
    await()
        .untilAsserted(
            () ->
                assertThat(services.get("runs/" + run + "/failures").at("/items/0/cause").asText())
                    .contains("no model"));
  }

  private long sent(String key) {
    return services.servers.topic(Topics.EXTRACTIONS).stream()
        .filter(record -> record.key().equals(key))
        .count();
  }
}
