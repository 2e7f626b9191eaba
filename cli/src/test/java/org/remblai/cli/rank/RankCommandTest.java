package org.remblai.cli.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;
import org.remblai.testing.Checkout;

class RankCommandTest {
  @TempDir Path folder;

  @Test
  void eachSystemOfTheCardsHasTheFiguresThatScoreGives() throws IOException {
    Path cards = Checkout.shared("data/library-cards");
    List<Object> common =
        List.of(
            "--json",
            "--task",
            cards.resolve("cards.yaml"),
            "--truth",
            cards.resolve("truth.jsonl"));
    JsonNode systems;
    try (Stream<Path> files = Files.list(cards.resolve("predictions"))) {
      systems = run("rank", common, files.toArray()).json().get("systems");
    }
    assertThat(systems).hasSize(16);
    for (JsonNode system : systems) {
      JsonNode alone =
          run(
                  "score",
                  common,
                  "--prediction",
                  cards.resolve("predictions/" + system.get("name").asText() + ".jsonl"))
              .json();
      for (String part : List.of("metrics", "fields", "scope")) {
        assertThat(system.get(part)).isEqualTo(alone.get(part));
      }
    }
    assertThat(systems.valueStream().map(system -> system.get("behind_best").asDouble()))
        .isSorted()
        .startsWith(0.0);
    assertThat(systems.get(1).get("tied_with_best").asBoolean()).isTrue();
    assertThat(systems.get(15).get("tied_with_best").asBoolean()).isFalse();
  }

  @Test
  void everyFormatSaysWhatASystemLacksAndCostsAndKeepsNamesAsText() throws IOException {
    List<Object> sets =
        List.of(
            "--truth",
            pages("truth", 12, ""),
            "@all|<b>=" + pages("few", 3, ""),
            pages("=timed", 12, ", \"usage\": {\"milliseconds\": 250, \"input_tokens\": 90}"));
    JsonNode ranking = run("rank", sets, "--json").json();
    assertThat(ranking.at("/systems/0/cost/latency/p50").asInt()).isEqualTo(250);
    assertThat(ranking.at("/systems/1/behind_best").asDouble()).isCloseTo(0.6, within(1e-9));
    assertThat(run("rank", sets).out())
        .contains("median_ms", "@all|<b>: no prediction for 9 of its pages");
    assertThat(run("rank", sets, "--markdown").out())
        .contains("| @&#8288;all\\|\\<b\\> | 0.4000 |");
    assertThat(run("rank", sets, "--csv").out().lines().skip(1))
        .satisfiesExactly(
            row -> assertThat(row).startsWith("'=timed,1.0,"),
            row -> assertThat(row).startsWith("'@all|<b>,0.4,"));
  }

  private static Invocation run(String command, List<Object> options, Object... more) {
    return Invocation.of(
        Stream.of(List.of(command), options, List.of(more)).flatMap(List::stream).toArray());
  }

  private Path pages(String name, int count, String beside) throws IOException {
    return Files.write(
        folder.resolve(name + ".jsonl"),
        IntStream.range(0, count)
            .mapToObj(
                page -> "{\"id\": \"p%d\", \"data\": {\"n\": %d}%s}".formatted(page, page, beside))
            .toList());
  }
}
