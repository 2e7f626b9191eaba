package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.testing.Checkout;

/** Rankings and slices in the register, and the examples that use them. */
@ExtendWith({Browser.Shared.class, FourProcesses.Shared.class})
class ChoosingIT {
  private static final Path INVOICES = Checkout.file("examples/invoices");

  final FourProcesses services;
  final Browser browser;

  ChoosingIT(FourProcesses services, Browser browser) {
    this.services = services;
    this.browser = browser;
  }

  @Test
  void thePythonRecipeGivesTheSameByCommandAndByHttp() throws Exception {
    Path recipe = Checkout.file("examples/choosing/recipe.py");
    assumeTrue(
        "true".equals(System.getenv("CI"))
            || script("bash", "-c", "command -v python3").exit() == 0);
    User.Result byCommand = script(recipe);
    assertThat(byCommand.out()).contains("tied: True", "Papeterie Brumaire SARL  0.");
    assertThat(script(recipe, services.origin("register"))).isEqualTo(byCommand);
  }

  @Test
  void theExampleGateFailsOnlyTheWorseSystem() throws Exception {
    assertThat(gate("b").exit()).isZero();
    User.Result worse = gate("d");
    assertThat(worse.exit()).isEqualTo(1);
    assertThat(worse.out()).contains("### Remblai, d: failed", "| regression |");
  }

  @Test
  void theRegisterRanksAndSlicesAsTheCommandsDo() throws Exception {
    User user = services.user;
    for (int page = 1; page <= 9; page++) {
      user.writes("chosen/000" + page + ".txt", "Rue, 7.\nSage, 2.");
    }
    Path task = user.writes("chosen.yaml", "compare: {fields: {name: exact}}");
    Path truth =
        user.writes(
            "chosen-truth.jsonl",
            lines(
                8,
                page ->
                    "'id': '%d', 'meta': {'box': '<b>%d'}, 'data': {'entries': [{'name': 'Rue', 'page': 7}]}"
                        .formatted(page, page % 2)));
    Path good =
        user.writes(
            "good.jsonl",
            lines(
                9,
                page ->
                    "'id': '%d.jpg', 'usage': {'milliseconds': 40}, 'data': {'entries': [{'name': '%s'}]}"
                        .formatted(page, page % 4 == 1 ? "Roe" : "Rue")));
    Path poor =
        user.writes(
            "poor.jsonl",
            lines(
                7,
                page -> "'id': '000%d', 'data': {'entries': [{'name': 'Sage'}]}".formatted(page)));
    user.runs("run", "--task", task, "--pages", "chosen", "--prediction", poor);
    user.runs("truth", "add", "--collection", "chosen", truth);
    services.measurement("chosen", 2);
    user.runs("run", "--task", task, "--pages", "chosen", "--prediction", good);

    JsonNode ranked = user.runs("rank", "--json", "--collection", "chosen").json();
    JsonNode offline =
        user.runs(
                "score",
                "--json",
                "--task",
                task,
                "--truth",
                truth,
                "--prediction",
                good,
                "--by",
                "box")
            .json();
    assertThat(ranked.get("systems").findValuesAsText("tied_with_best"))
        .containsExactly("true", "false");
    assertThat(ranked.at("/systems/0/metrics/soft_f1")).isEqualTo(offline.at("/metrics/soft_f1"));
    JsonNode id = ranked.at("/systems/0/measurement");
    JsonNode slices = user.runs("measurements", id, "--by", "box", "--json").json().get("slices");
    assertThat(slices.findValues("soft_f1"))
        .isEqualTo(offline.get("slices").findValues("soft_f1"))
        .isNotEmpty();
    assertThat(user.runs("cite", id).out())
        .contains(
            "75.0% of records are wholly right",
            "left out by the task, though the truth has it: entries.page",
            "the collection's 9 pages");

    browser.open(services, "/measurements/" + id);
    browser.shows(
        ".headline", "exact_records", "The share of records that are wholly right", "entries.page");
    browser.screenshot("wholly-right");
    browser.click("a[href$='/ranking']");
    browser.shows("#ranking", "good", "40 ms", "−75.0", "poor: no prediction for 2");
    browser.screenshot("ranking");
    browser.open(services, "/measurements/" + id + "/slices?by=box");
    browser.shows("#slices tbody tr", "<b>1", "50.0%");
    browser.screenshot("slices");
    browser.open(services, "/measurements/" + id + "/slices?by=nme");
    browser.shows(".notice", "did you mean \"name\"");
  }

  @Test
  void aFieldThatLaterTruthBringsCountsToo() throws Exception {
    String predicted = "{\"id\": \"a\", \"data\": {\"name\": \"Rue\"}}\n";
    services.api("POST", "collections/widened/named-pages", predicted);
    services.api("POST", "collections/widened/truth", predicted);
    services.user.runs(
        "run",
        "--collection",
        "widened",
        "--prediction",
        services.user.writes("widened.jsonl", predicted),
        "--task",
        services.user.writes("widened.yaml", "name: widened"));
    services.api("POST", "collections/widened/truth", predicted.replace("}}", ", \"page\": 7}}"));
    assertThat(Herbal.fraction(services.measurement("widened", 2), "soft_f1")).isEqualTo("1/2");
  }

  private static String lines(int pages, IntFunction<String> members) {
    return IntStream.rangeClosed(1, pages)
        .mapToObj(page -> "{" + members.apply(page).replace('\'', '"') + "}\n")
        .collect(Collectors.joining());
  }

  private User.Result gate(String system) throws Exception {
    return script(
        Checkout.file("examples/choosing/gate"),
        INVOICES.resolve("task.yaml"),
        INVOICES.resolve("truth.jsonl"),
        INVOICES.resolve("voters/a.jsonl"),
        INVOICES.resolve("voters/" + system + ".jsonl"));
  }

  private User.Result script(Object... command) throws Exception {
    ProcessBuilder builder =
        services.user.process(Arrays.stream(command).map(Object::toString).toList());
    builder.environment().put("REMBLAI", Checkout.file("remblai").toString());
    builder.environment().remove("GITHUB_STEP_SUMMARY");
    Process process = builder.redirectErrorStream(true).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new User.Result(process.waitFor(), out, "");
  }
}
