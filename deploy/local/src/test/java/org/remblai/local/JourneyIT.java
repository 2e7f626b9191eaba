package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.common.document.DocumentSet;
import org.remblai.common.json.Json;
import org.remblai.common.scope.PageCounts;
import org.remblai.testing.Checkout;

/** From pages with no truth to a figure that can be published. */
@ExtendWith(FourProcesses.Shared.class)
class JourneyIT {
  private static final String COLLECTION = "journey";

  final FourProcesses services;
  final User user;
  final Path paris = Checkout.shared("data/paris-directories");
  final Path task = Checkout.file("examples/trade-directory/tagger.yaml");
  final Map<String, JsonNode> answers = new HashMap<>();

  JourneyIT(FourProcesses services) {
    this.services = services;
    this.user = services.user;
    DocumentSet.open(paris.resolve("truth.jsonl"))
        .forEach(page -> answers.put(page.id(), page.data()));
  }

  @Test
  void fivePagesTeachATaggerAndTenOthersMeasureIt() throws Exception {
    Path pages = paris.resolve("ocr");
    List<String> learning =
        sample("--pages", pages, "--task", task, "--for", "learning", "--size", 5);
    for (String page : learning) {
      correct(page, null);
    }
    user.runs(
        "train",
        "--task",
        task,
        "--collection",
        COLLECTION,
        "--folds",
        0,
        "--out",
        "journey.tagger");
    user.runs(
        "run",
        "--task",
        task,
        "--pages",
        pages,
        "--collection",
        COLLECTION,
        "--model",
        user.runs("install", "journey.tagger").out().strip(),
        "--system",
        "tagger");

    List<String> measuring = sample("--for", "measuring", "--size", 10, "--seed", 7);
    for (String page : measuring) {
      correct(page, services.get(route("worksheet", page)).at("/starts/0/system").asText());
    }
    JsonNode entry =
        await().until(this::newestEntry, newest -> newest.at("/scope/truth/version").asInt() == 15);
    String sentence = user.runs("cite", entry.path("id")).out();
    String csv = user.runs("export", "--collection", COLLECTION, "--format", "csv").out();

    assertThat(measuring).hasSize(10).doesNotContainAnyElementsOf(learning);
    assertThat(Json.MAPPER.convertValue(entry.at("/scope/corpus/pages"), PageCounts.class))
        .isEqualTo(new PageCounts(10, 0, 47, 0, 0, 5));
    assertThat(entry.at("/metrics/imq/denominator").asInt())
        .isEqualTo(
            measuring.stream().mapToInt(page -> answers.get(page).path("entries").size()).sum());
    assertThat(sentence)
        .contains(
            "a random sample of 10 pages out of 62 (seed 7)",
            "5 pages set apart for learning",
            "10 pages was corrected from this system's own output",
            percent(entry.requiredAt("/metrics/soft_f1/interval/0")),
            percent(entry.requiredAt("/metrics/soft_f1/interval/1")))
        .doesNotContain("unfinished", "those pages only");
    assertThat(entry.at("/cost/pages").asInt()).isEqualTo(62);
    assertThat(csv).contains(answers.keySet());
    assertThat(sample("--margin", "0.001"))
        .singleElement()
        .asString()
        .contains("from 10 pages")
        .containsPattern("--size (5[0-7])\\.|has 57 to measure on");
    assertThat(
            services
                .get("collections/journey/lessons")
                .path("items")
                .valueStream()
                .map(lesson -> lesson.at("/page/id").asText()))
        .containsExactlyInAnyOrderElementsOf(learning);
  }

  private List<String> sample(Object... options) throws Exception {
    Object[] command =
        Stream.concat(Stream.of("sample", "--collection", COLLECTION), Stream.of(options))
            .toArray();
    return user.runs(command).out().lines().toList();
  }

  private void correct(String page, @Nullable String system) throws Exception {
    ObjectNode draft = Json.object().put("corrected_from", system).set("data", answers.get(page));
    JsonNode saved = services.api("PUT", route("draft", page), draft.toString());
    services.api(
        "POST", route("draft/complete", page) + "&version=" + saved.at("/draft/version"), "");
  }

  private JsonNode newestEntry() throws Exception {
    return services
        .get("measurements?collection=" + COLLECTION)
        .path("items")
        .valueStream()
        .max(Comparator.comparingLong(entry -> entry.path("id").asLong()))
        .orElseThrow();
  }

  private static String route(String name, String page) {
    return "collections/" + COLLECTION + "/" + name + "?page=" + page;
  }

  private static String percent(JsonNode share) {
    return String.format(Locale.ROOT, "%.1f", 100 * share.asDouble());
  }
}
