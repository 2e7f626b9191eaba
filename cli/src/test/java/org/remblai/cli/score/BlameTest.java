package org.remblai.cli.score;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.cli.Invocation;
import org.remblai.testing.Checkout;

class BlameTest {
  private static final String TRUTH =
      "{\"id\": \"a\", \"data\": {\"rows\": [{\"name\": \"Abelard\"}]}}\n{\"id\": \"b\", \"data\": {\"rows\": [{\"name\": \"Brun\"}]}}\n";

  @TempDir Path folder;

  @Test
  void anEntryThatIsPrintedAndNotPredictedIsOwedToTheSystem() {
    assertThat(senate("zoned"))
        .anySatisfy(
            finding -> {
              assertThat(finding.at("/evidence/truth/nom").asText()).isEqualTo("Bérard (Victor)");
              assertThat(finding.get("kind").asText() + " " + finding.get("owner").asText())
                  .isEqualTo("omitted system");
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"corrected", "zoned", "raw"})
  void aPageNumberThatTheTruthLacksIsASuspect(String ocr) {
    assertThat(senate(ocr))
        .filteredOn(
            finding ->
                finding.get("owner").asText().equals("truth")
                    && finding.at("/truth/0").asInt() == 22)
        .singleElement()
        .asString()
        .contains("738");
  }

  @Test
  void aPageThatTheSystemLearntFromIsLeftOutAndCounted() throws IOException {
    Path learnt = file("learnt.jsonl", TRUTH.replace("\"b\",", "\"b\", \"learnt\": true,"));
    Path other = file("other.jsonl", TRUTH.replace("Brun", "x"));
    JsonNode report = score(learnt, "--baseline", other, "--json").json();
    assertThat(report.at("/scope/corpus/pages/learnt").asInt()).isEqualTo(1);
    assertThat(report.at("/metrics/imq/denominator").asInt()).isEqualTo(1);
    assertThat(report.at("/baseline/metrics/imq/value").asDouble()).isEqualTo(1);
    assertThat(score(learnt).out()).contains("1 page scored, 1 left out as they are for learning");
  }

  @Test
  void aSweepIsDiagnosticAndLeavesTheMeasurementAsItIs() throws IOException {
    JsonNode report =
        score(
                file("p.jsonl", TRUTH.replace("Brun", "Bran")),
                "--sweep",
                "threshold=0.7,0.8",
                "--json")
            .json();
    assertThat(report.at("/scope/purpose").asText()).isEqualTo("production");
    assertThat(
            report
                .get("sweep")
                .valueStream()
                .map(
                    point ->
                        point.at("/scope/purpose").asText()
                            + " "
                            + point.at("/scope/instrument/threshold")
                            + " "
                            + point.at("/metrics/recall/value")))
        .containsExactly("diagnostic 0.7 1.0", "diagnostic 0.8 0.5");
  }

  @Test
  void idsThatMatchNothingAreShownFromEachSide() throws IOException {
    Path renamed = file("p.jsonl", TRUTH.replace("\"b\"", "\"b_ocr\""));
    assertThat(score(renamed).err())
        .contains("the truth has the id \"b\" and the prediction \"b_ocr\"");
    Invocation pages = score(renamed, "--pages", file("c.txt", "Abelard"));
    assertThat(pages.exit()).isEqualTo(2);
    assertThat(pages.err()).contains("no page has an id of the truth", "\"c\"", "\"a\"");
  }

  @Test
  void aPageThatIsNotGivenIsScoredWithAWarning() throws IOException {
    Path html = folder.resolve("report.html");
    Invocation run =
        score(file("p.jsonl", TRUTH), "--pages", file("a.txt", "Abelard, weaver."), "--html", html);
    assertThat(run.err()).contains("having no page: b");
    assertThat(run.out())
        .containsPattern("imq .* 2 / 2")
        .containsPattern("grounded_values .* 1 / 1");
    assertThat(html).content().contains("weaver");
  }

  private static List<JsonNode> senate(String ocr) {
    Path senate = Checkout.shared("data/senate-1931");
    return Invocation.of(
            "score",
            "--task",
            senate.resolve("published.yaml"),
            "--truth",
            senate.resolve("truth"),
            "--prediction",
            senate.resolve("predictions/" + ocr),
            "--pages",
            senate.resolve("ocr/" + ocr),
            "--json",
            "--details")
        .json()
        .at("/pages/0/findings")
        .valueStream()
        .toList();
  }

  private Invocation score(Path prediction, Object... more) throws IOException {
    return Invocation.of(
        Stream.concat(
                Stream.of(
                    "score", "--truth", file("truth.jsonl", TRUTH), "--prediction", prediction),
                Stream.of(more))
            .toArray());
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
