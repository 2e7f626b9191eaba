package org.remblai.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;

/**
 * Seeded collections of every shape give the same reports through the commands and the services.
 */
@ExtendWith(FourProcesses.Shared.class)
class SameReportsIT {
  private static final List<String> PLANTS =
      List.of("Borage", "Rue", "Sénevé", "Tansy", "Wood sorrel", "Yarrow", "Hyssop", "Lovage");
  private static final int PAGES = 6;

  enum Shape {
    LISTS,
    ONE_RECORD,
    HEADER_WITH_LINES,
    PANEL,
    OWN_GROUNDING,
    UNREADABLE_FILE,
    NO_TRUTH
  }

  final FourProcesses services;
  final User user;
  final Random random = new Random(23);

  SameReportsIT(FourProcesses services) {
    this.services = services;
    this.user = services.user;
  }

  @ParameterizedTest
  @EnumSource
  void eachPageHasOneReport(Shape shape) throws Exception {
    String name = "same-" + Settings.spelling(shape);
    Path task =
        user.writes(
            name + "/task.yaml",
            "name: same\n"
                + (shape == Shape.PANEL
                    ? "panel: {voters: [{import: a.jsonl}, {import: b.jsonl}, {import: c.jsonl}]}"
                    : ""));
    Path folder = task.getParent();
    Path pages = folder.resolve(name);
    Path truth = folder.resolve("truth.jsonl");
    Path prediction = folder.resolve(shape == Shape.PANEL ? "voted.jsonl" : "a.jsonl");
    write(shape, name);
    if (shape == Shape.PANEL) {
      user.runs(
          "vote",
          "--task",
          task,
          "--out",
          prediction,
          folder.resolve("a.jsonl"),
          folder.resolve("b.jsonl"),
          folder.resolve("c.jsonl"));
    }

    List<Object> run = new ArrayList<>(List.of("run", "--json", "--task", task, "--pages", pages));
    run.addAll(shape == Shape.NO_TRUTH ? List.of() : List.of("--truth", truth));
    run.addAll(shape == Shape.PANEL ? List.of() : List.of("--prediction", prediction));
    JsonNode entry = user.tries(run.toArray()).json();

    Map<String, ObjectNode> expected = new TreeMap<>();
    Files.readAllLines(prediction).stream()
        .map(SameReportsIT::json)
        .forEach(
            line ->
                expected.put(
                    line.path("id").asText(),
                    line.retain("data", "confidence", "alternatives", "outvoted")));
    user.tries("ground", "--json", "--task", task, "--prediction", prediction, pages)
        .out()
        .lines()
        .map(SameReportsIT::json)
        .forEach(
            line ->
                expected
                    .get(line.path("id").asText())
                    .setAll(line.retain("grounding", "omissions")));
    if (shape != Shape.NO_TRUTH) {
      JsonNode score =
          user.tries(
                  "score",
                  "--json",
                  "--details",
                  "--task",
                  task,
                  "--pages",
                  pages,
                  "--truth",
                  truth,
                  "--prediction",
                  prediction)
              .json();
      for (JsonNode page : score.path("pages")) {
        expected
            .get(page.path("id").asText())
            .setAll(page.<ObjectNode>deepCopy().retain("metrics", "pairs", "findings"));
      }
      assertThat(score.at("/metrics/soft_f1/value").asDouble()).isStrictlyBetween(0.3, 1.0);
      for (String figures : List.of("metrics", "fields", "blame")) {
        assertThat(entry.path(figures)).as(figures).isEqualTo(score.path(figures));
      }
    }
    assertThat(expected.values())
        .hasSize(PAGES)
        .filteredOn(page -> page.has("grounding"))
        .hasSize(shape == Shape.UNREADABLE_FILE ? PAGES - 1 : PAGES);
    for (Map.Entry<String, ObjectNode> page : expected.entrySet()) {
      ObjectNode served =
          (ObjectNode)
              services
                  .get("measurements/" + entry.path("measurement") + "/pages/" + page.getKey())
                  .path("details");
      served.set("data", served.get("prediction"));

      assertThat(
              served.retain(
                  "data",
                  "confidence",
                  "alternatives",
                  "outvoted",
                  "grounding",
                  "omissions",
                  "metrics",
                  "pairs",
                  "findings"))
          .as(page.getKey())
          .isEqualTo(page.getValue());
    }
  }

  private void write(Shape shape, String name) throws IOException {
    Map<String, StringBuilder> sets = new TreeMap<>();
    for (int number = 0; number < PAGES; number++) {
      String id = "p" + number;
      List<ObjectNode> records = new ArrayList<>();
      StringBuilder text =
          new StringBuilder(shape == Shape.HEADER_WITH_LINES ? "Order 70" + number + "\n" : "");
      for (int i = shape == Shape.ONE_RECORD ? 1 : 3 + random.nextInt(4); i > 0; i--) {
        ObjectNode record =
            Json.object()
                .put("name", PLANTS.get(random.nextInt(PLANTS.size())))
                .put("bed", 1 + random.nextInt(99));
        // A field that only some pages have is where inference from one page and from all differ.
        if (number % 2 == 0) {
          record.put("price", random.nextInt(90) + ",50");
        }
        records.add(record);
        text.append(
            record
                .valueStream()
                .map(JsonNode::asText)
                .collect(Collectors.joining("; ", "", ".\n")));
      }
      boolean broken = shape == Shape.UNREADABLE_FILE && number == 1;
      user.writes(
          "%s/%s/%s.%s".formatted(name, name, id, broken ? "xml" : "txt"),
          broken ? "<alto><Layout><Page>" : text.toString());
      for (String set : List.of("truth", "a", "b", "c")) {
        ObjectNode line = Json.object().put("id", id);
        line.set("data", document(shape, number, set.equals("truth") ? records : misread(records)));
        if (shape == Shape.OWN_GROUNDING && set.equals("a")) {
          // The last of the places that print the value, where a search would take the first.
          String plant = line.at("/data/entries/0/name").asText();
          int start = Math.max(0, text.lastIndexOf(plant));
          line.putObject("grounding")
              .putObject("/entries/0/name")
              .put("status", "inherited")
              .put("start", start)
              .put("end", start + plant.length());
          line.putObject("confidence").put("/entries/0/name", 0.75);
        }
        sets.computeIfAbsent(set, unused -> new StringBuilder()).append(line).append('\n');
      }
    }
    for (Map.Entry<String, StringBuilder> set : sets.entrySet()) {
      user.writes(name + "/" + set.getKey() + ".jsonl", set.getValue().toString());
    }
  }

  private List<ObjectNode> misread(List<ObjectNode> records) {
    List<ObjectNode> read = new ArrayList<>();
    for (ObjectNode record : records) {
      ObjectNode copy = record.deepCopy();
      switch (random.nextInt(6)) {
        case 0 -> read.add(copy.put("name", record.path("name").asText() + "e"));
        case 1 -> read.add(copy.put("bed", 100 + random.nextInt(99)));
        case 2 -> read.addAll(read.isEmpty() ? List.of(copy.without("bed")) : List.of());
        default -> read.add(copy);
      }
    }
    return read;
  }

  private static JsonNode document(Shape shape, int number, List<ObjectNode> records) {
    ObjectNode document =
        shape == Shape.HEADER_WITH_LINES
            ? Json.object().put("order", "70" + number)
            : Json.object();
    return shape == Shape.ONE_RECORD ? records.get(0) : document.set("entries", Json.tree(records));
  }

  private static ObjectNode json(String line) {
    return Json.read(line.getBytes(UTF_8), ObjectNode.class);
  }
}
