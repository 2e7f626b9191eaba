package org.remblai.cli.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;

/** Truth and predictions as they reach {@code score} from spreadsheets, scripts and models. */
class DocumentSetsTest {
  private static final String TRUTH =
      """
      {"id": "0007", "data": {"name": "Aubry", "born": "1854-03-09", "fee": 0.3, "code": "0042"}}
      {"id": "0010", "data": {"name": "Béraud", "born": "1961-12-25", "fee": 12, "code": "0043"}}
      """;

  @TempDir Path folder;

  @Test
  void aWorkbookGivesTheSameFigureAsLines() throws Exception {
    Path workbook = Path.of(getClass().getResource("members.xlsx").toURI());
    JsonNode result = score(file("truth.jsonl", TRUTH), workbook).json();
    assertThat(result.at("/metrics/exact_records/value").asDouble()).isEqualTo(1);
    assertThat(result.get("paired_ids")).hasToString("{\"10\":\"0010\",\"7\":\"0007\"}");
  }

  @Test
  void idsPairDespiteAnExtensionAndAreRefusedWhenAmbiguous() throws IOException {
    Path predicted = file("p.jsonl", TRUTH.replace("0007", "7.TIF").replace("0010", "10.0"));
    assertThat(
            score(file("truth.jsonl", TRUTH), predicted)
                .json()
                .at("/metrics/soft_f1/value")
                .asDouble())
        .isEqualTo(1);
    Invocation ambiguous = score(file("truth.jsonl", TRUTH.replace("0010", "07")), predicted);
    assertThat(ambiguous.exit()).isEqualTo(2);
    assertThat(ambiguous.err()).contains("[7.TIF] and [0007, 07]");
  }

  @Test
  void pagesTakeTheirDocumentsDespiteLostZeros() throws IOException {
    file("pages/0007.txt", "Aubry");
    Path predicted = file("p.jsonl", TRUTH.replace("0007", "7"));
    assertThat(
            Invocation.of("ground", "--json", "--prediction", predicted, folder.resolve("pages"))
                .out())
        .contains("\"id\":\"0007\"", "Aubry");
    file("pages/007.txt", "Aubry");
    assertThat(Invocation.of("ground", "--prediction", predicted, folder.resolve("pages")).err())
        .contains("could pair in several ways");
  }

  @Test
  void aReplyThatIsCutOffIsMissedAndListed() throws IOException {
    file("replies/0007.json", "{\"name\": \"Aubry\", \"bo");
    file("replies/0010.json", TRUTH.lines().toList().get(1));
    Invocation run = score(file("truth.jsonl", TRUTH), folder.resolve("replies"));
    assertThat(run.exit()).isZero();
    assertThat(run.json().at("/metrics/imq/value").asDouble()).isEqualTo(0.5);
    assertThat(run.json().get("without_prediction")).hasToString("[\"0007\"]");
    assertThat(run.json().at("/unreadable/0007").asText())
        .contains("0007.json, line 1: not valid JSON");
    assertThat(score(folder.resolve("replies"), folder.resolve("truth.jsonl")).exit()).isEqualTo(2);
  }

  @Test
  void anIntervalNarrowsWhenTheTruthCoversMostOfThePages() throws IOException {
    Path truth = file("truth.jsonl", pages(8, 0));
    JsonNode alone = score(truth, file("a.jsonl", pages(8, 1))).json().at("/metrics/soft_f1");
    JsonNode ofTen = score(truth, file("b.jsonl", pages(10, 1))).json().at("/metrics/soft_f1");
    JsonNode ofMany = score(truth, file("c.jsonl", pages(99, 1))).json().at("/metrics/soft_f1");
    assertThat(ofMany).isEqualTo(alone);
    assertThat(ofTen.at("/interval/1").asDouble() - 0.5)
        .isCloseTo((alone.at("/interval/1").asDouble() - 0.5) * Math.sqrt(1 - 0.8), within(1e-9));
  }

  @Test
  void aStarterTaskComparesTheHeaderBesideTheLines() throws IOException {
    String bill = "{\"buyer\": \"Aubry\", \"lines\": [{\"item\": \"Rope\"}]}";
    Path truth = file("bill.json", bill);
    Invocation.of("init", "--truth", truth, folder.resolve("bills"));
    for (String task : List.of("bills/task.yaml", "bills/tagger.yaml")) {
      Invocation run =
          score(
              truth,
              file("p.json", bill.replace("Aubry", "xxxxx")),
              "--task",
              folder.resolve(task));
      assertThat(run.json().at("/metrics/soft_f1/value").asDouble()).isEqualTo(0.5);
    }
  }

  private static String pages(int count, int error) {
    return IntStream.range(0, count)
        .mapToObj(
            page ->
                "{\"id\": \"p%d\", \"data\": {\"n\": %d}}\n"
                    .formatted(page, 5 + error * (page % 2)))
        .collect(Collectors.joining());
  }

  private static Invocation score(Path truth, Path prediction, Object... more) {
    return Invocation.of(
        ArrayUtils.addAll(
            new Object[] {"score", "--json", "--truth", truth, "--prediction", prediction}, more));
  }

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
