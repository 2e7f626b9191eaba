package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.common.json.Json;

/** Invented bills arrive over Kafka with no truth, and from the 120th on they lose two fields. */
@ExtendWith({FourProcesses.Shared.class, Browser.Shared.class})
class MonitoringIT {
  private static final String COLLECTION = WebhookReceiver.FLAKY;
  private static final int HEALTHY = 120;
  private static final String TASK =
      """
      {"name": "bills", "compare": {"records": ".", "fields":
        {"supplier": "levenshtein", "town": "levenshtein", "number": "exact", "total": "number"}}}
      """;

  private final FourProcesses services;
  private final Browser browser;
  private final User user;
  private final Random random = new Random(2);
  private final List<ObjectNode> predictions = new ArrayList<>();
  private final Map<String, JsonNode> truth = new HashMap<>();
  private String run;

  MonitoringIT(FourProcesses services, Browser browser) {
    this.services = services;
    this.browser = browser;
    this.user = services.user;
  }

  @Test
  void aStreamThatGoesBadRaisesOneAlertEverywhereAndASampleThenEstimatesIt() throws Exception {
    String request =
        "{\"collection\": \"%s\", \"system\": \"vision\", \"stream\": true, \"task\": %s}";
    run = services.api("POST", "runs", request.formatted(COLLECTION, TASK)).path("id").asText();
    send(60);
    send(60);
    browser.open(services, "/runs/" + run);
    browser.shows("#stream", "The last 25, against the 95 before them");
    assertThat(alerts()).isEmpty();

    send(20);
    JsonNode alert = await().until(this::alerts, found -> !found.isEmpty()).get(0);
    theAlertIsThatOfTheCommand(alert);
    itGoesOutOnEveryChannel(alert);
    itOutlivesARestartAndIsNotRaisedAgain(alert);
    aSampleOfTruthGivesTheFiguresOfScore();
    itIsAcknowledgedOnThePage(alert);

    assertThat(services.get("runs/" + run + "/failures").required("items")).isEmpty();
    assertThat(alerts()).hasSize(1);
    assertThat(onTheTopic()).containsExactly(alert);
    assertThat(services.webhook.calls).containsExactly(alert, alert, alert);
  }

  private void theAlertIsThatOfTheCommand(JsonNode alert) throws Exception {
    JsonNode ours =
        user.tries(
                "monitor",
                "--json",
                "--task",
                task(),
                "--pages",
                pages(),
                "--prediction",
                predictions())
            .json();

    assertThat(alert.path("since").asInt()).isEqualTo(HEALTHY);
    assertThat(alert.path("position").asInt()).isLessThan(HEALTHY + 10);
    assertThat(alert.properties()).containsAll(ours.at("/alerts/0").properties());
  }

  private void itGoesOutOnEveryChannel(JsonNode alert) throws Exception {
    await().until(() -> onTheTopic().contains(alert));
    assertThat(firstEventAfter(alert.path("id").asLong() - 1)).isEqualTo(alert);
    browser.shows("#alerts", alert.path("sentence").asText());
    assertThat(
            services
                .request("GET", alert.at("/example_links/0").asText(), "text/html", new byte[0])
                .statusCode())
        .isEqualTo(200);
    await()
        .until(
            () ->
                gauges()
                    .anyMatch(
                        line -> line.matches("remblai_alerts_open.*signal=\"filled\".* 1.0")));
    assertThat(gauges())
        .anyMatch(line -> line.matches("remblai_run_numerator.*metric=\"confidence\".*"));
    await().until(() -> services.webhook.calls.size() == 3);
  }

  private void itOutlivesARestartAndIsNotRaisedAgain(JsonNode alert) throws Exception {
    send(5);
    services.kill("register");
    services.revive("register");
    send(15);
    browser.shows("#stream", "against the 135 before them");

    assertThat(alerts()).containsExactly(alert);
  }

  private void aSampleOfTruthGivesTheFiguresOfScore() throws Exception {
    user.runs(
        "sample", "--collection", COLLECTION, "--for", "measuring", "--size", "20", "--seed", "1");
    Path sample =
        user.writes(
            "monitored/truth.jsonl",
            services
                .get("collections/" + COLLECTION + "/samples/measuring/pages")
                .path("items")
                .valueStream()
                .map(page -> page.path("page").asText())
                .map(id -> Json.object().put("id", id).set("data", truth.get(id)).toString())
                .collect(Collectors.joining("\n")));
    user.runs("truth", "add", "--collection", COLLECTION, sample);
    JsonNode entry = settledWith("scored", 20);
    JsonNode scored =
        user.runs(
                "score",
                "--json",
                "--estimate",
                "--task",
                task(),
                "--pages",
                pages(),
                "--truth",
                sample,
                "--prediction",
                predictions())
            .json();

    assertThat(entry.at("/metrics/soft_f1")).isEqualTo(scored.at("/metrics/soft_f1"));
    assertThat(entry.path("estimate")).isEqualTo(scored.required("estimate"));
    assertThat(entry.at("/scope/estimate")).isEqualTo(scored.requiredAt("/scope/estimate"));
    assertThat(services.get("totals/" + run + "/worst").at("/items/0"))
        .isEqualTo(scored.requiredAt("/worst_expected/0"));
    assertThat(user.runs("cite", entry.path("id")).out())
        .contains("of all 160 pages", "is estimated, not measured");
    assertThat(user.runs("sample", "--collection", COLLECTION, "--margin", "0.001").out())
        .contains("counts on the estimate");
  }

  private void itIsAcknowledgedOnThePage(JsonNode alert) throws Exception {
    browser.shows("#estimate", "for all 160 pages", "It is not a measurement.");
    browser.shows("#stream", "Expected quality", "True quality", " on average");
    browser.screenshot("run-with-alert");
    browser.driver.executeScript("document.getElementById('stream').scrollIntoView()");
    browser.screenshot("run-stream");
    browser.click("#alerts button");
    browser.shows("#alerts", "Acknowledged");
    JsonNode first = alerts().get(0);

    assertThat(user.runs("alerts", "--json", "--acknowledge", alert.path("id")).json())
        .containsExactly(first);
    assertThat(user.runs("alerts", "--json", "--run", run).json()).isEmpty();
    await().until(() -> gauges().noneMatch(line -> line.startsWith("remblai_alerts_open")));
    browser.click("#stream a[href$=worst]");
    browser.shows("#expected", " on average");
  }

  /** Sends a batch, and waits until it is scored. */
  private void send(int count) throws Exception {
    try (KafkaProducer<String, String> producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", services.servers.kafka()),
            new StringSerializer(),
            new StringSerializer())) {
      for (int i = 0; i < count; i++) {
        ObjectNode event =
            predict()
                .deepCopy()
                .put("version", 1)
                .put("collection", COLLECTION)
                .put("system", "vision");
        producer
            .send(
                new ProducerRecord<>(
                    "remblai.predictions", COLLECTION + "/vision", event.toString()))
            .get();
      }
    }
    settledWith("without_truth", predictions.size());
  }

  /** The ids are in no order, so that only the order of arrival shows the change. */
  private ObjectNode predict() throws Exception {
    String id = "bill-" + (100_000 + random.nextInt(900_000));
    ObjectNode data =
        Json.object()
            .put(
                "supplier",
                List.of("Brumaire", "Forge du Nord", "Ott et fils").get(random.nextInt(3)))
            .put("town", List.of("Lille", "Besançon", "Pau", "Amiens").get(random.nextInt(4)))
            .put("number", "F" + random.nextInt(99_999))
            .put("total", 10 + random.nextInt(990));
    String text = data.valueStream().map(JsonNode::asText).collect(Collectors.joining(", "));
    truth.put(id, data.deepCopy());
    user.writes("monitored/pages/" + id + ".txt", text);
    boolean wrong = random.nextInt(4) == 0;
    if (wrong) {
      data.put("number", data.path("total").asText());
    }
    if (predictions.size() >= HEALTHY) {
      data.remove(List.of("town", "total"));
    }
    ObjectNode line = Json.object().put("id", id).put("text", text).set("data", data);
    line.putObject("confidence").put("/number", ((wrong ? 40 : 70) + random.nextInt(30)) / 100.0);
    predictions.add(line);
    return line;
  }

  private JsonNode settledWith(String state, int pages) {
    return await()
        .until(
            () -> {
              JsonNode entries =
                  services.get("measurements?collection=" + COLLECTION).path("items");
              return entries.path(entries.size() - 1);
            },
            entry -> entry.at("/scope/corpus/pages/" + state).asInt() == pages);
  }

  private List<JsonNode> alerts() throws Exception {
    return services.get("alerts?run=" + run).path("items").valueStream().toList();
  }

  private List<JsonNode> onTheTopic() throws Exception {
    List<JsonNode> alerts = new ArrayList<>();
    for (var event : services.servers.topic("remblai.alerts")) {
      if (event.key().equals(COLLECTION)) {
        alerts.add(Json.MAPPER.readTree(event.value()).path("alert"));
      }
    }
    return alerts;
  }

  private JsonNode firstEventAfter(long id) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create(services.origin("register") + "/api/v1/alerts/events?after=" + id))
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    try (Stream<String> lines =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofLines()).body()) {
      return Json.MAPPER.readTree(
          CompletableFuture.supplyAsync(
                  () -> lines.filter(line -> line.startsWith("data:")).findFirst().orElseThrow())
              .get(30, TimeUnit.SECONDS)
              .substring("data:".length()));
    }
  }

  private Stream<String> gauges() throws Exception {
    return services
        .request("GET", "/q/metrics", "text/plain", new byte[0])
        .body()
        .lines()
        .filter(line -> line.contains(run));
  }

  private Path task() throws Exception {
    return user.writes("monitored/task.yaml", TASK);
  }

  private Path pages() throws Exception {
    return task().resolveSibling("pages");
  }

  private Path predictions() throws Exception {
    return user.writes(
        "monitored/out.jsonl",
        predictions.stream().map(JsonNode::toString).collect(Collectors.joining("\n")));
  }
}
