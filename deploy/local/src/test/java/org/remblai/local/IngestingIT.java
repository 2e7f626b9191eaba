package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.remblai.local.Herbal.document;
import static org.remblai.local.Herbal.fraction;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.common.json.Json;
import org.remblai.service.event.Topics;

@ExtendWith(FourProcesses.Shared.class)
class IngestingIT {
  final FourProcesses services;
  final User user;

  IngestingIT(FourProcesses services) {
    this.services = services;
    this.user = services.user;
  }

  @Test
  void aDroppedPageIsMeasuredAndCorrectedTruthCostsNoModelCall() throws Exception {
    user.writes("watched/a.txt", "Borage, 4.\nFennel, 9.\n");
    Path truth =
        user.writes("watched.jsonl", document("a", "Borage", "Fennel") + document("b", "Tansy"));
    user.runs(
        "run",
        "--task",
        Herbal.extractionTask(user),
        "--pages",
        "watched",
        "--truth",
        truth,
        "--model",
        "smollm2-135m");
    Process watch =
        user.command("watch", "watched")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      user.writes("watched/b.txt", "Tansy, 12.\n");
      JsonNode dropped = services.measurement("watched", 2);
      assertThat(dropped.at("/scope/corpus/pages/scored").asInt()).isEqualTo(2);
      assertThat(dropped.at("/metrics/imq/denominator").asInt()).isEqualTo(3);
      assertThat(dropped.at("/scope/system/models/0").toString()).containsIgnoringCase("135m");
    } finally {
      watch.destroy();
    }

    int asked = services.requests("watched").size();
    user.runs(
        "truth",
        "correct",
        "--collection",
        "watched",
        user.writes("b.json", "{\"entries\": [{\"name\": \"Tansy\"}, {\"name\": \"Rue\"}]}"));

    JsonNode corrected = services.measurement("watched", 3);
    assertThat(corrected.at("/scope/truth/version").asInt()).isEqualTo(2);
    assertThat(corrected.at("/metrics/imq/denominator").asInt()).isEqualTo(4);
    assertThat(services.requests("watched"))
        .map(ConsumerRecord::key)
        .containsOnly("watched/a", "watched/b")
        .hasSize(asked);
  }

  @Test
  void onlyNewOcrIsExtractedAgain() throws Exception {
    user.writes("redone/a.txt", "Borage, 4.\n");
    user.writes("redone/b.txt", "Fenncl, 9.\n");
    user.runs("run", "--task", Herbal.extractionTask(user), "--pages", "redone", "--model", "none");

    assertThat(
            services
                .api("PUT", "collections/redone/files/a.txt", "Borage, 4.\r\n")
                .path("unchanged")
                .asInt())
        .isEqualTo(1);
    assertThat(
            services
                .api("PUT", "collections/redone/files/b.txt", "Fennel, 9.\n")
                .path("changed")
                .asInt())
        .isEqualTo(1);

    assertThat(services.measurement("redone", 2).at("/scope/corpus/digest"))
        .isNotEqualTo(services.measurement("redone", 1).at("/scope/corpus/digest"));
    assertThat(services.requests("redone"))
        .map(ConsumerRecord::key)
        .containsExactlyInAnyOrder("redone/a", "redone/b", "redone/b");
  }

  @Test
  void aPageIsExtractedAgainWithTheNeighbourThatArrivesLater() throws Exception {
    Path task = Herbal.extractionTask(user);
    Files.writeString(task, Files.readString(task).replace("continues: false", "continues: true"));
    user.writes("continued/p9.txt", "Borage, 4,\n");
    user.runs("run", "--task", task, "--pages", "continued", "--model", "none");

    services.api("PUT", "collections/continued/files/p10.txt", "17.\nFennel, 9.\n");
    services.measurement("continued", 2);

    assertThat(services.requests("continued"))
        .map(
            request ->
                request.key()
                    + " then "
                    + Json.MAPPER
                        .readTree(request.value())
                        .at("/material/next/id")
                        .asText("nothing"))
        .containsExactlyInAnyOrder(
            "continued/p9 then nothing", "continued/p9 then p10", "continued/p10 then nothing");
  }

  @Test
  void oneBadFileOfAnArchiveIsReportedAndTheRestGoIn() throws Exception {
    ByteArrayOutputStream form = new ByteArrayOutputStream();
    form.writeBytes(
        "--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"batch.zip\"\r\n\r\n"
            .getBytes(UTF_8));
    try (ZipOutputStream zip = new ZipOutputStream(form)) {
      for (Map.Entry<String, String> file :
          Map.of("vol1/1.txt", "Borage", "vol2/1.txt", "Rue", "bad.xml", "<alto>\n<Layout")
              .entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue().getBytes(UTF_8));
      }
    }
    form.writeBytes("\r\n--cut--\r\n".getBytes(UTF_8));

    HttpResponse<String> response =
        services.request(
            "POST",
            "/api/v1/collections/zipped/files",
            "multipart/form-data; boundary=cut",
            form.toByteArray());

    JsonNode receipt = Json.MAPPER.readTree(response.body());
    assertThat(receipt.path("added").asInt()).as(response.body()).isEqualTo(2);
    assertThat(receipt.path("refused")).singleElement().asString().contains("bad.xml, line 2");
  }

  @Test
  void aFileThatBreaksLeavesItsGoodVersionInPlace() throws Exception {
    services.api("PUT", "collections/kept/files/a.txt", "Borage, 4.");
    long revision = services.get("collections/kept").path("revision").asLong();

    assertThat(services.api("PUT", "collections/kept/files/a.xml", "<alto><Layout").path("refused"))
        .hasSize(1);

    assertThat(services.get("collections/kept").path("revision").asLong()).isEqualTo(revision);
  }

  @Test
  void anOpenRunTakesAPageFromTheTopic() throws Exception {
    services.api("PUT", "collections/fed/files/a.txt", "Borage, 4.");
    services.api(
        "POST", "collections/fed/truth", document("a", "Borage") + document("vol2/b", "Rue"));
    Herbal.openRun(services, "fed", document("a", "Borage") + document("vol2/b", "Sage"));
    services.measurement("fed", 1);

    services.servers.send(
        new ProducerRecord<>(
            Topics.OCR,
            "fed/vol2/b.txt",
            "{\"version\": 1, \"collection\": \"fed\", \"name\": \"vol2/b.txt\", \"text\": \"Rue, 7.\"}"));

    assertThat(fraction(services.measurement("fed", 2), "recall")).isEqualTo("1/2");
  }

  @Test
  void aPausedRunCatchesUpOnResumingAndACancelledOneCannot() throws Exception {
    services.api("PUT", "collections/paused/files/a.txt", "Borage, 4.");
    String run = Herbal.openRun(services, "paused", document("a", "Borage") + document("b", "Rue"));
    services.measurement("paused", 1);
    user.runs("runs", "pause", run);
    services.api("PUT", "collections/paused/files/b.txt", "Rue, 7.");
    await()
        .during(Duration.ofSeconds(2))
        .until(() -> !services.get("runs/" + run).path("planned").asBoolean());

    user.runs("runs", "resume", run);
    assertThat(services.measurement("paused", 2).at("/scope/corpus/pages/without_truth").asInt())
        .isEqualTo(2);

    assertThat(user.runs("runs", "cancel", run).out()).contains("cancelled", "2 of 2 pages");
    assertThat(user.tries("runs", "resume", run).err()).contains("was cancelled");
  }

  @Test
  void aNewVersionOfASystemReplacesTheRunOfTheOld() throws Exception {
    services.api("PUT", "collections/replaced/files/a.txt", "Borage, 4.");
    String old = Herbal.openRun(services, "replaced", document("a", "Borrage"));

    Herbal.openRun(services, "replaced", document("a", "Borage"));

    assertThat(services.get("runs/" + old).path("state").asText()).isEqualTo("replaced");
  }

  @Test
  void badRequestsAreAnsweredWithTheirCause() throws Exception {
    services.api("PUT", "collections/strict/files/a.txt", "Borage, 4.");
    services.api("POST", "collections/strict/truth", document("a", "Borage"));

    assertThat(problem(400, "collections/strict/truth", document("b", "Rue") + "{broken"))
        .contains("the upload, line 2");
    assertThat(problem(400, "collections/strict/truth?mode=correct", document("z", "Rue")))
        .contains("no truth to correct for z");
    assertThat(
            problem(
                400, "collections/strict/pages", "{\"page\": {\"id\": \"b\", \"text\": \"\"}}\n["))
        .contains("line 2");
    assertThat(problem(404, "collections/nowhere/truth?mode=correct", document("a", "Rue")))
        .contains("no collection \"nowhere\"");
    assertThat(
            problem(
                400,
                "runs",
                "{\"collection\": \"strict\", \"system\": \"s\", \"task\": {\"name\": \"t\"}}"))
        .contains("give exactly one");
    assertThat(problem(400, "runs", "{\"collection\": ")).contains("not the JSON expected");
    assertThat(services.get("collections/strict").path("truth_version").asInt()).isEqualTo(1);
  }

  private String problem(int status, String route, String body) throws Exception {
    HttpResponse<String> response =
        services.request("POST", "/api/v1/" + route, "application/json", body.getBytes(UTF_8));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("application/problem+json");
    return Json.MAPPER.readTree(response.body()).path("detail").asText();
  }
}
