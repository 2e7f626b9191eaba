package org.remblai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.json.Json;
import org.remblai.testing.Checkout;

/** Taggers and calibrations of a released format give the records that they gave. */
class FrozenModelsTest {
  private static final Path FROZEN = Checkout.file("deploy/local/src/test/frozen");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"tagger-1/index", "tagger-1/invoices"})
  void aTaggerGivesTheSameRecordsAndConfidences(String name) throws IOException {
    Path sample = FROZEN.resolve(name);
    Path out = folder.resolve("out.jsonl");

    Invocation run =
        Invocation.of(
            "extract",
            "--task",
            sample.resolve("task.yaml"),
            "--model",
            sample.resolve("model.tagger"),
            "--out",
            out,
            sample.resolve("pages"));

    assertThat(run.exit()).as(run.err()).isZero();
    assertSame(out, sample.resolve("records.jsonl"), "id", "data", "confidence", "model");
  }

  @Test
  void aCalibrationGivesTheSameConsensusAndConfidences() throws IOException {
    Path sample = FROZEN.resolve("calibration-1");
    Path out = folder.resolve("out.jsonl");
    List<Object> arguments =
        new ArrayList<>(
            List.of("vote", "--calibration", sample.resolve("calibration.json"), "--out", out));
    try (Stream<Path> voters = Files.list(sample.resolve("voters"))) {
      voters.sorted().forEach(arguments::add);
    }

    Invocation run = Invocation.of(arguments.toArray());

    assertThat(run.exit()).as(run.err()).isZero();
    assertSame(out, sample.resolve("records.jsonl"), "id", "data", "confidence", "accept");
  }

  private static void assertSame(Path now, Path then, String... keys) throws IOException {
    for (String key : keys) {
      assertThat(column(now, key)).as(key).isNotEmpty().isEqualTo(column(then, key));
    }
  }

  private static List<JsonNode> column(Path file, String key) throws IOException {
    List<JsonNode> values = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      values.add(Json.MAPPER.readTree(line).required(key));
    }
    return values;
  }
}
