package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.remblai.local.Herbal.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.Connection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.common.json.Json;

/** No page, route or command passes a figure off as more than it is. */
@ExtendWith({Browser.Shared.class, FourProcesses.Shared.class})
class StatusesIT {
  final FourProcesses services;
  final Browser browser;

  StatusesIT(FourProcesses services, Browser browser) {
    this.services = services;
    this.browser = browser;
  }

  @Test
  void aRunThatIsDiagnosticOutdatedOrWithdrawnSaysSoBesideItsFigure() throws Exception {
    String truth = collection("labelled", 2, "Rue");
    String diagnostic = open(request("labelled", truth).put("purpose", "diagnostic"));
    id("labelled", 1);
    String withdrawn = open(request("labelled", truth).put("system", "withdrawn"));
    services.api(
        "POST",
        "measurements/" + id("labelled", 2) + "/corrections",
        "{\"reason\": \"A copy of the truth\"}");
    String outdated = open(request("labelled", truth).put("system", "cancelled"));
    id("labelled", 3);
    for (String run : List.of(diagnostic, withdrawn, outdated)) {
      services.api("POST", "runs/" + run + "/cancel", "");
    }
    services.api("POST", "collections/labelled/truth", document("p0", "Sage"));

    browser.open(services, "/runs");
    browser.shows(row(diagnostic), "100.0%", "diagnostic");
    browser.shows(row(withdrawn), "100.0%", "corrected");
    browser.shows(row(outdated), "100.0%", "outdated-truth");
    browser.screenshot("runs");
    for (String run : List.of(diagnostic, withdrawn, outdated)) {
      String status = services.get("totals/" + run).path("status").asText();
      browser.open(services, "/runs/" + run + "/page?id=p0");
      browser.shows("#status", status);
      browser.open(services, "/runs/" + run);
      browser.shows("#live .notice", "Not current", status);
      assertThat(browser.find("#live").getText()).doesNotContain("to quote");
    }
    browser.screenshot("run");
    assertThat(services.user.runs("measurements", "live", withdrawn).out())
        .contains("Their status is corrected");
  }

  @Test
  void aTrialDisplacesNothingEvenIfTheLedgerHeldItBeforeKnowingOfItsLimit() throws Exception {
    String truth = collection("tried", 3, "Rue");
    open(request("tried", truth));
    long full = id("tried", 1);
    String run = open(request("tried", documents(3, "Sage")).put("limit", 2));
    long trial = id("tried", 2);

    browser.open(services, "/measurements?collection=tried");
    browser.shows(entry(full), "current");
    browser.shows(entry(trial), "diagnostic", "trial");
    browser.open(services, "/measurements/" + trial);
    browser.shows("#citation", "it is a trial on the first pages only");
    assertThat(
            services.get("metrics/soft_f1?collection=tried").at("/items/0/measurement/id").asLong())
        .isEqualTo(full);
    assertThat(services.get("measurements?collection=tried&status=diagnostic").path("items"))
        .hasSize(1);

    // The tables as a register that knew no trials left them, with the run long over.
    services.api("POST", "runs/" + run + "/cancel", "");
    try (Connection database = services.servers.database()) {
      database
          .createStatement()
          .execute(
              """
          delete from register.trial_run where run = '%s';
          update register.series set head = %d where head = %d
          """
                  .formatted(run, trial, full));
    }
    assertThat(status(full)).isEqualTo("superseded");
    services.kill("ocr-ingest");
    services.revive("ocr-ingest");
    await().until(() -> status(full).equals("current"));
    assertThat(services.user.runs("cite", trial).out()).contains("a trial");
    assertThat(services.get("ledger/verification").path("intact").asBoolean()).isTrue();
  }

  @Test
  void aMeasurementWithNoTruthGivesWayToItsRunsLaterOne() throws Exception {
    services.api("PUT", "collections/awaited/files/p0.txt", "Rue, 7.");
    ObjectNode request = request("awaited", documents(1, "Rue"));
    request.putObject("task").put("name", "herbal");
    open(request);
    long without = id("awaited", 1);
    services.api("POST", "collections/awaited/truth", documents(1, "Rue"));
    long with = id("awaited", 2);

    browser.open(services, "/measurements?collection=awaited");
    browser.shows(entry(without), "superseded");
    browser.shows(entry(with), "current");
  }

  @Test
  void aFallOwedToTheTruthIsMarkedSoWhateverWasDiagnosedMeanwhile() throws Exception {
    String truth = collection("trended", 2, "Rue");
    String run = open(request("trended", truth));
    long first = id("trended", 1);
    services.api("POST", "runs/" + run + "/pause", "");
    services.api("POST", "collections/trended/truth", document("p0", "Sage"));
    open(request("trended", documents(2, "Sage")).put("purpose", "diagnostic"));
    id("trended", 2);
    services.api("POST", "runs/" + run + "/resume", "");
    long fallen = id("trended", 3);

    browser.open(services, "/measurements/" + fallen);
    browser.shows(".actions", "Compare with #" + first);
    assertThat(browser.texts("#trend .strong")).containsExactly("T");
  }

  @Test
  void aFailedPageIsNamedWithTheFigureAndIsNoChangeOfCorpus() throws Exception {
    open(request("failing", collection("failing", 4, "Rue")));
    long whole = id("failing", 1);
    open(request("failing", documents(3, "Rue")));
    long failed = id("failing", 2);

    browser.open(services, "/measurements/" + failed);
    browser.shows(".headline", "3 pages scored, 1 failed and counted as missed");
    browser.shows("#citation", "1 failed and counted as missed");
    assertThat(browser.texts("#trend .strong")).containsExactly("S");
    browser.screenshot("measurement");
    assertThat(services.get("explanations/" + whole + "/" + failed).at("/shares/corpus").asDouble())
        .isZero();
  }

  @Test
  void aComparisonLeadsWithTheSystemsFallWhenTheTruthHidesIt() throws Exception {
    collection("compared", 6, "Rue", "Dill", "Tansy", "Woad");
    String run = open(request("compared", documents(6, "Rue", "Sage", "Mint", "Bay")));
    long before = id("compared", 1);
    services.api("POST", "runs/" + run + "/cancel", "");
    services.api("POST", "collections/compared/truth", documents(6, "Rue", "Sage", "Mint", "Bay"));
    open(
        request(
            "compared",
            documents(5, "Rue", "Sage", "Mint", "Ivy")
                + document("p5", "Rue", "Sage", "Ivy", "Yew")));
    long after = id("compared", 2);

    browser.open(services, "/measurements/compare?a=" + before + "&b=" + after);
    browser.shows("#effect.bad", "The system got worse", "−29.2");
    browser.shows("#shares h2", "+45.8");
    assertThat(browser.texts(".notice.good")).isEmpty();
    browser.screenshot("comparison");
    assertThat(services.user.runs("explain", before, after).out())
        .startsWith("The system got worse")
        .contains("(outdated-truth)", "(current)");
  }

  @Test
  void onlyAHeadlineThatAnotherRunAlsoShowsIsACollision() throws Exception {
    String truth = collection("colliding", 1, "Rue", "Sage", "Mint", "Bay", "Ivy", "Yew");
    String sixOfSeven = documents(2, "Rue", "Sage", "Mint", "Bay", "Ivy", "Yew", "Dill");
    open(request("colliding", sixOfSeven));
    id("colliding", 1);
    services.api("PUT", "collections/colliding/files/p1.txt", "Rue, 7.");
    long again = id("colliding", 2);
    open(request("colliding", truth).put("system", "perfect"));
    id("colliding", 3);
    open(request("colliding", truth).put("system", "perfect too"));
    id("colliding", 4);

    browser.open(services, "/measurements?collection=colliding");
    assertThat(browser.find("#ledger").getText()).contains("92.3%").doesNotContain("collision");
    assertThat(services.get("measurements/" + again).path("collisions")).isEmpty();

    open(request("colliding", sixOfSeven).put("system", "alike"));
    long alike = id("colliding", 5);
    browser.open(services, "/measurements?collection=colliding");
    browser.shows(entry(alike), "collision", "soft_f1 92.3%", "#" + again);
    browser.screenshot("ledger");
    assertThat(services.get("measurements/" + again).path("collisions"))
        .map(JsonNode::toString)
        .containsExactly(
            "{\"metric\":\"soft_f1\",\"shown\":\"92.3%\",\"entries\":[" + alike + "]}");
  }

  /** Makes a collection whose pages all have these names as their truth, and gives that truth. */
  private String collection(String name, int pages, String... names) throws Exception {
    for (int page = 0; page < pages; page++) {
      services.api(
          "PUT",
          "collections/" + name + "/files/p" + page + ".txt",
          String.join(", 7.\n", names) + ", 7.");
    }
    services.api("POST", "collections/" + name + "/truth", documents(pages, names));
    return documents(pages, names);
  }

  private static String documents(int pages, String... names) {
    return IntStream.range(0, pages)
        .mapToObj(page -> document("p" + page, names))
        .collect(Collectors.joining());
  }

  /** Each collection has a system of its own, so that no test leaves another's unreplayed. */
  private ObjectNode request(String collection, String predictions) throws Exception {
    return Json.object()
        .put("collection", collection)
        .put("system", "for " + collection)
        .put("import", services.api("POST", "imports", predictions).path("digest").asText())
        .set("task", Json.MAPPER.readTree(Herbal.COMPARE));
  }

  private String open(JsonNode request) throws Exception {
    return services.api("POST", "runs", request.toString()).path("id").asText();
  }

  private long id(String collection, int nth) {
    return services.measurement(collection, nth).path("id").asLong();
  }

  private String status(long id) throws Exception {
    return services.get("measurements/" + id).path("status").asText();
  }

  private static String row(String run) {
    return "tr:has(a[href='/runs/" + run + "'])";
  }

  private static String entry(long id) {
    return "#ledger tr:has(th a[href='/measurements/" + id + "'])";
  }
}
