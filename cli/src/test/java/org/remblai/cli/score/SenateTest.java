package org.remblai.cli.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.cli.Invocation;
import org.remblai.testing.Checkout;

/** The reference values of the Senate's 1931 index, by Joël Féral, SciPy and POT. */
class SenateTest {
  private final Path senate = Checkout.shared("data/senate-1931");

  @Test
  void givesEveryPublishedFigure() throws IOException {
    List<String> rows = Files.readAllLines(senate.resolve("expected.csv"));
    assertThat(rows).hasSize(19);
    for (String row : rows.subList(1, rows.size())) {
      String[] cell = row.split(",", -1);
      JsonNode metrics =
          page(cell[0], "truth/" + cell[2], "predictions/" + cell[1] + "/" + cell[2])
              .get("metrics");
      Stream<String> counts =
          Stream.of("imq", "precision")
              .map(key -> "" + metrics.get(key).get("denominator").asInt());
      Stream<String> figures =
          Stream.of("imq", "amq", "omq")
              .map(key -> Report.figure(metrics.get(key).get("value").asDouble()));
      assertThat(Stream.concat(counts, figures))
          .as(row)
          .containsExactly(Arrays.copyOfRange(cell, 3, 8));
    }
  }

  @Test
  void sumsThePagesOfAFolder() {
    Invocation run =
        Invocation.of(
            "score",
            "--task",
            senate.resolve("published.yaml"),
            "--truth",
            senate.resolve("truth"),
            "--prediction",
            senate.resolve("predictions/raw"));
    assertThat(run.out())
        .containsPattern("imq +0.8891 +59.5700 / 67")
        .contains("ratcliff", "jaccard");
    assertThat(run.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"zoned, 0.078373", "raw, 0.084796"})
  void givesPotsWasserstein(String ocr, double distance) {
    assertThat(
            page("published", "truth/page_02", "predictions/" + ocr + "/page_02")
                .at("/metrics/wasserstein/value")
                .asDouble())
        .isCloseTo(distance, within(5e-7));
  }

  @Test
  void givesScipysLeafDistance(@TempDir Path folder) throws IOException {
    Path task = Files.writeString(folder.resolve("leaves.yaml"), "compare: {matching: leaves}");
    JsonNode metrics = score(task, "article/truth", "article/prediction").json().get("metrics");
    assertThat(metrics.at("/recall/denominator").asInt()).isEqualTo(192);
    assertThat(metrics.at("/precision/denominator").asInt()).isEqualTo(172);
    assertThat(metrics.at("/leaf_distance/value").asDouble()).isEqualTo(10);
  }

  @ParameterizedTest
  @CsvSource({"article/truth, article/prediction", "truth/page_02, predictions/zoned/page_02"})
  void tellsTheMergeFromTheOmission(String truth, String prediction) {
    assertThat(
            page("published", truth, prediction)
                .get("findings")
                .valueStream()
                .map(finding -> finding.get("kind").asText() + finding.get("truth"))
                .filter(finding -> !finding.matches("(value|form).*")))
        .containsExactly("merged[2,3]", "omitted[9]");
  }

  @ParameterizedTest
  @CsvSource({"page_03", "page_05"})
  void anotherPagesPredictionIsNoMatch(String other) {
    assertThat(
            page("published", "truth/page_02", "predictions/raw/" + other)
                .at("/metrics/f1/value")
                .asDouble())
        .isLessThan(0.15);
  }

  @Test
  void saysWhereTheShapesDiffer() {
    Invocation run =
        Invocation.of(
            "score",
            "--truth",
            senate.resolve("nested/truth.json"),
            "--prediction",
            senate.resolve("nested/prediction.json"));
    assertThat(run.err()).contains("differ in shape", "action.references_page", "references_pages");
  }

  private JsonNode page(String task, String truth, String prediction) {
    return score(senate.resolve(task + ".yaml"), truth, prediction).json().at("/pages/0");
  }

  private Invocation score(Path task, String truth, String prediction) {
    return Invocation.of(
        "score",
        "--json",
        "--details",
        "--task",
        task,
        "--truth",
        senate.resolve(truth + ".json"),
        "--prediction",
        senate.resolve(prediction + ".json"));
  }
}
