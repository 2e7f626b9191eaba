package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.common.json.Json;
import org.remblai.common.scope.Purpose;

/**
 * Six recall values circulate for one system, and none is wrong. The records are invented; every
 * figure comes from pages, truth and predictions that went through the four services.
 */
@ExtendWith(FourProcesses.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class StoryIT {
  static final int PAGES = 8;
  static final Map<String, Integer> STATEMENTS =
      Map.of("story-main", 421, "story-reference", 145, "story-third", 55);

  final FourProcesses services;
  final User user;
  long first;
  long second;
  long reference;
  long production;
  long relaxed;
  long pooled;

  StoryIT(FourProcesses services) {
    this.services = services;
    this.user = services.user;
  }

  @BeforeAll
  void measureSixTimes() throws Exception {
    for (String collection : STATEMENTS.keySet()) {
      for (int page = 0; page < PAGES; page++) {
        services.api(
            "PUT",
            "collections/" + collection + "/files/p" + page + ".txt",
            "Page " + page + " of " + collection);
      }
      services.api(
          "POST", "collections/" + collection + "/truth", documents(STATEMENTS.get(collection), 0));
    }
    first = measure("story-main", 184, 0, Purpose.PRODUCTION);
    second = measure("story-main", 249, 10, Purpose.PRODUCTION);
    reference = measure("story-reference", 96, 4, Purpose.PRODUCTION);
    production = measure("story-main", 312, 28, Purpose.PRODUCTION);
    relaxed = measure("story-main", 312, 28, Purpose.DIAGNOSTIC);
    pooled =
        user.runs(
                "measurements",
                "pool",
                "--json",
                relaxed,
                measure("story-reference", 96, 4, Purpose.DIAGNOSTIC),
                measure("story-third", 18, 2, Purpose.DIAGNOSTIC))
            .json()
            .path("id")
            .asLong();
  }

  @Test
  @Order(1)
  void eachValueHasItsStatus() throws Exception {
    Map<Long, String> rows = new HashMap<>();
    user.runs("measurements", "reconcile", "recall", "--task", "story", "--json")
        .json()
        .forEach(
            row ->
                rows.put(
                    row.path("id").asLong(),
                    row.at("/measure/numerator").asInt()
                        + "/"
                        + row.at("/measure/denominator").asInt()
                        + " "
                        + row.path("status").asText()));

    assertThat(rows)
        .containsAllEntriesOf(
            Map.of(
                first,
                "184/421 superseded",
                second,
                "249/421 superseded",
                reference,
                "96/145 unreplayed",
                production,
                "312/421 current",
                relaxed,
                "340/421 diagnostic",
                pooled,
                "460/621 diagnostic"));
    assertThat(ids("measurements?task=story&status=superseded")).containsExactly(first, second);
    assertThat(ids("measurements?task=story&status=current")).containsExactly(production);
  }

  @Test
  @Order(1)
  void theTwoFiguresOf741PerCentCollide() throws Exception {
    assertThat(
            user.runs("measurements", "reconcile", "recall", "--task", "story")
                .out()
                .lines()
                .filter(line -> line.contains("recall 74.1%")))
        .satisfiesExactly(
            one ->
                assertThat(one)
                    .startsWith(production + " ")
                    .contains("collision with " + pooled + " (recall 74.1%"),
            three ->
                assertThat(three)
                    .startsWith(pooled + " ")
                    .contains(
                        "story-main + story-reference + story-third",
                        "collision with " + production + " (recall 74.1%"));
    assertThat(
            services
                .get("metrics/recall/reconciliation?task=story")
                .path("items")
                .valueStream()
                .filter(row -> row.path("id").asLong() == pooled)
                .findFirst()
                .orElseThrow()
                .findValuesAsText("key"))
        .contains("corpus.pooled", "instrument.threshold", "purpose");
  }

  @Test
  @Order(1)
  void theRecallIsOneRowForEachCorpus() throws Exception {
    assertThat(
            user.runs("measurements", "--metric", "recall", "--task", "story")
                .out()
                .lines()
                .skip(1))
        .satisfiesExactly(
            main -> assertThat(main).contains("story-main", "74.1% (312/421)", "current"),
            other -> assertThat(other).contains("story-reference", "66.2% (96/145)", "unreplayed"));
  }

  @Test
  @Order(1)
  void aChangeOfSystemAndThresholdIsSplitBetweenThem() throws Exception {
    JsonNode found = user.runs("explain", second, relaxed, "--metric", "recall", "--json").json();

    // The system gains 63 at the strict threshold and 81 at the relaxed; the threshold gives the
    // old system 10 and the new 28.
    assertThat(found.path("shares").valueStream().mapToDouble(JsonNode::asDouble).toArray())
        .containsExactly(new double[] {72 / 421.0, 0, 19 / 421.0, 0}, within(1e-9));
    assertThat(found.path("beyond_noise").asBoolean()).isTrue();
    assertThat(
            services
                .get("explanations/" + production + "/" + pooled + "?metric=recall")
                .at("/shares/instrument")
                .asDouble())
        .isCloseTo(28 / 421.0, within(1e-9));
  }

  @Test
  @Order(2)
  void aCorrectionLeavesTheOldEntryReadableAndRestoresTheOneBefore() throws Exception {
    long mistaken = measure("story-main", 96, 0, Purpose.PRODUCTION);
    JsonNode written = services.get("ledger/" + mistaken);
    assertThat(status(production)).isEqualTo("superseded");

    user.runs(
        "measurements",
        "correct",
        mistaken,
        "--reason",
        "The predictions were of another corpus",
        "--replacement",
        production);

    assertThat(services.get("ledger/" + mistaken)).isEqualTo(written);
    assertThat(status(mistaken)).isEqualTo("corrected");
    assertThat(status(production)).isEqualTo("current");
    assertThat(user.runs("cite", mistaken, "--metric", "recall").out())
        .contains(
            "22.8% (96/421, 95% interval",
            "The predictions were of another corpus",
            "in favour of measurement " + production,
            "/measurements/" + mistaken);
  }

  @Test
  @Order(3)
  void newTruthOutdatesAFigureEvenWhenNoRunFollowsIt() throws Exception {
    for (JsonNode entry : services.get("measurements?collection=story-reference").path("items")) {
      services.api("POST", "runs/" + entry.path("run").asText() + "/cancel", "");
    }

    services.api("POST", "collections/story-reference/truth", documents(146, 0));

    await().until(() -> status(reference).equals("outdated-truth"));
    assertThat(ids("measurements?task=story&status=outdated-truth")).containsExactly(reference);
  }

  /**
   * Runs a version of the system that finds some statements whole, and some cut so short that only
   * the relaxed threshold takes them.
   */
  private long measure(String collection, int whole, int cut, Purpose purpose) throws Exception {
    ObjectNode request =
        Json.object()
            .put("collection", collection)
            .put("system", "sweep")
            .put("purpose", purpose.toString())
            .put(
                "import",
                services.api("POST", "imports", documents(whole, cut)).path("digest").asText());
    request
        .putObject("task")
        .put("name", "story")
        .putObject("compare")
        .put("threshold", purpose == Purpose.PRODUCTION ? 0.5 : 0.25)
        .putObject("fields")
        .putObject("name")
        .put("with", "levenshtein");
    String run = services.api("POST", "runs", request.toString()).path("id").asText();
    return await().until(() -> ids("measurements?run=" + run), ids -> !ids.isEmpty()).get(0);
  }

  /**
   * A statement is one character five times, and so like no other. Cut to two, its quality is 0.4.
   */
  private static String documents(int whole, int cut) {
    return IntStream.range(0, PAGES)
        .mapToObj(
            page ->
                Herbal.document(
                    "p" + page,
                    IntStream.range(0, whole + cut)
                        .filter(i -> i % PAGES == page)
                        .mapToObj(i -> Character.toString(0x4E00 + i).repeat(i < whole ? 5 : 2))
                        .toArray(String[]::new)))
        .collect(Collectors.joining());
  }

  private List<Long> ids(String route) throws Exception {
    return services
        .get(route)
        .path("items")
        .valueStream()
        .map(entry -> entry.path("id").asLong())
        .toList();
  }

  private String status(long id) throws Exception {
    return services.get("measurements/" + id).path("status").asText();
  }
}
