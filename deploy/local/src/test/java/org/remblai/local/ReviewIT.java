package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.openqa.selenium.Keys.ENTER;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.common.json.Json;

@ExtendWith({Browser.Shared.class, FourProcesses.Shared.class})
class ReviewIT {
  final FourProcesses services;
  final Browser browser;

  ReviewIT(FourProcesses services, Browser browser) {
    this.services = services;
    this.browser = browser;
  }

  @Test
  void twoReviewersGetDifferentValuesAndOverruleNothingUnseen() throws Exception {
    String run = open("pair", Map.of("a", List.of("Borrage", "Rve")));
    review(browser, run, "Ada");
    browser.shows(".asked-value", "Borrage");

    Browser.another(
        other -> {
          review(other, run, "Bo");
          other.shows(".asked-value", "Rve");
          type(other, "eRue" + ENTER, ".empty", "Others are looking at what is left");

          // They meet on one value when one of them reads the page through.
          other.open(services, "/review/" + run + "?page=a&at=1");
          type(other, "eBorage" + ENTER, "#toast", "Corrected");
          type(
              browser,
              "eForage" + ENTER,
              "#toast",
              "Meanwhile Bo corrected /entries/0/name to \"Borage\"");
          browser.shows("#decided", "Corrected to “Borage” by Bo, 20");
          assertThat(browser.fields()).containsExactly("Forage");
          browser.screenshot("review-overtaken");
          type(browser, "eBurrage" + ENTER, ".empty", "The queue is empty");

          type(other, "c", "#toast", "Meanwhile Ada corrected");
          type(other, "u", "#decided", "“Burrage” by Ada");
          other.find("main[aria-busy=false]");
          other.press("u");
          type(other, "c", "[data-publish]", "Publish 1 page");
        });

    assertThat(services.user.runs("review", run, "history", "a", "--json").json().valueStream())
        .map(done -> done.path("by").asText() + " " + done.path("value").asText())
        .containsExactly("Bo Rue", "Bo Borage", "Ada Burrage", "Bo ");
  }

  @Test
  void aFailedUndoIsTriedAgainAndTextTypedAheadIsNoCommand() throws Exception {
    String run = open("hasty", Map.of("a", List.of("Anise", "Balm", "Chive", "Dill")));
    review(browser, run, "Ada");
    type(browser, "a", "h1", "3 values");
    type(browser, "x", "h1", "2 values");

    browser.cutOff(true);
    type(browser, "u", "#toast", "does not answer");
    browser.cutOff(false);
    type(browser, "u", "h1", "3 values");
    browser.shows(".asked-value", "Balm");

    browser.slowDown(Duration.ofMillis(700));
    type(browser, "aeFlax aux" + ENTER, "h1", "2 values");
    browser.find("main[aria-busy=false]");
    assertThat(browser.fields()).containsExactly("Flax aux");
    browser.press(ENTER + "xuxa");
    browser.shows("#toast", "“xuxa” was typed before this value was shown");
    browser.slowDown(Duration.ZERO);

    assertThat(services.get("reviews/" + run + "/values?page=a").findValues("decision"))
        .map(decision -> decision.path("verdict").asText() + decision.path("value").asText())
        .containsExactly("accept", "accept", "correctFlax aux");
  }

  @Test
  void decisionsOutliveTheirRunAndFollowTheirValues() throws Exception {
    String first = open("rerun", Map.of("a", List.of("Borrage"), "b", List.of("Rve", "Saje")));
    decide(first, "a", "/entries/0/name", "Borage");
    decide(first, "b", "/entries/0/name", "Rue");
    decide(first, "b", "/entries/1/name", "Sage");
    services.api("POST", "reviews/" + first + "/confirmations", "{\"page\": \"a\"}");

    String second =
        open(
            "rerun",
            Map.of(
                "a",
                List.of("Borrage"),
                "b",
                List.of("Mint", "Rve", "Tansy"),
                "c",
                List.of("Rve")));
    long measurement = settled(second);

    assertThat(exported(measurement)).containsExactly("Borage", "Mint", "Rue", "Tansy", "Rve");
    JsonNode progress = services.get("reviews/" + second);
    assertThat(progress.path("open").asInt()).isEqualTo(3);
    assertThat(progress.path("to_publish").asInt()).isOne();

    // The page has no such fields, so only the schema can tell their kinds.
    assertThat(decide(second, "b", "/entries/0/price", "1,234.50").statusCode()).isEqualTo(200);
    assertThat(decide(second, "b", "/entries/0/page", "3.5").body())
        .contains("3.5 is not a whole number");
    assertThat(decide(second, "b", "/entries/0", "12").body()).contains("12 is not a record");

    services.api(
        "POST",
        "reviews/" + second + "/decisions",
        "{\"page\": \"b\", \"pointer\": \"/entries/1/name\"}");
    assertThat(services.get("reviews/" + first + "/queue").findValuesAsText("value"))
        .containsExactly("Rve");
  }

  @Test
  void publishingNamesThePageThatGotAnotherTruthMeanwhile() throws Exception {
    String run = open("raced", Map.of("a", List.of("Rve"), "b", List.of("Saje")));
    for (String page : List.of("a", "b")) {
      decide(run, page, "/entries/0/name", "Rue");
      services.api("POST", "reviews/" + run + "/confirmations", "{\"page\": \"" + page + "\"}");
    }
    // While its run is paused, the review does not hear of new truth.
    services.api("POST", "runs/" + run + "/pause", "");
    services.api("POST", "collections/raced/truth", Herbal.document("b", "Sage"));

    User.Result published = services.user.runs("review", run, "publish", "--json");

    assertThat(published.json().at("/0/pages")).hasToString("[\"a\"]");
    assertThat(published.err()).contains("Skipped b");
    assertThat(services.get("reviews/" + run).path("published").asInt()).isOne();
  }

  /**
   * Opens a run on an import whose names are all doubtful, the first the most, and waits for it.
   */
  private String open(String collection, Map<String, List<String>> pages) throws Exception {
    StringBuilder lines = new StringBuilder();
    for (Map.Entry<String, List<String>> page : pages.entrySet()) {
      List<String> names = page.getValue();
      services.api(
          "PUT",
          "collections/" + collection + "/files/" + page.getKey() + ".txt",
          "Index of herbs");
      ObjectNode line = Json.object().put("id", page.getKey());
      for (int i = 0; i < names.size(); i++) {
        line.withArray("/data/entries").addObject().put("name", names.get(i));
        line.withObjectProperty("confidence").put("/entries/" + i + "/name", (i + 1) / 10.0);
      }
      lines.append(line).append('\n');
    }
    String request =
        """
        {"collection": "%s", "import": %s, "system": "elsewhere", "task": {"name": "herbal", "schema": {"type": "object", "properties":
          {"entries": {"type": "array", "items": {"type": "object", "properties":
            {"name": {"type": "string"}, "page": {"type": "integer"}, "price": {"type": "number"}}}}}}}}
        """
            .formatted(
                collection, services.api("POST", "imports", lines.toString()).path("digest"));
    String run = services.api("POST", "runs", request).path("id").asText();
    settled(run);
    return run;
  }

  /** Waits for a run's entry in the ledger. */
  private long settled(String run) {
    return await()
        .ignoreExceptionsInstanceOf(AssertionError.class)
        .until(() -> services.get("settlements/" + run), JsonNode::isObject)
        .path("measurement")
        .asLong();
  }

  private HttpResponse<String> decide(String run, String page, String pointer, String text)
      throws Exception {
    return services.request(
        "POST",
        "/api/v1/reviews/" + run + "/decisions",
        "application/json",
        Json.bytes(Map.of("page", page, "pointer", pointer, "verdict", "correct", "text", text)));
  }

  private Stream<String> exported(long measurement) throws Exception {
    return services
        .request(
            "GET", "/api/v1/measurements/" + measurement + "/records", "text/plain", new byte[0])
        .body()
        .lines()
        .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class).at("/data/name").asText());
  }

  private void review(Browser in, String run, String name) {
    in.open(services, "/review/" + run);
    in.find("main[aria-busy=false]");
    in.find("#by").clear();
    in.find("#by").sendKeys(name, ENTER);
  }

  private static void type(Browser in, String keys, String selector, String words) {
    in.find("main[aria-busy=false]");
    in.press(keys);
    in.shows(selector, words);
  }
}
