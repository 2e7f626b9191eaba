package org.remblai.cli.vote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;
import org.remblai.common.json.Json;
import org.remblai.testing.Checkout;

class VoteCommandTest {
  private static final Path INVOICES = Checkout.file("examples/invoices");

  @TempDir Path folder;

  private Path out() {
    return folder.resolve("out.jsonl");
  }

  private Invocation vote(Path voters, Object... options) throws IOException {
    try (Stream<Path> files = Files.list(voters)) {
      return Invocation.of(
          Stream.of(Stream.of("vote", "--out", out()), Stream.of(options), files.sorted())
              .flatMap(words -> words)
              .toArray());
    }
  }

  private Map<String, JsonNode> lines() throws IOException {
    return Files.readAllLines(out()).stream()
        .map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class))
        .collect(Collectors.toMap(line -> line.get("id").asText(), line -> line));
  }

  private Path voter(String name, String lines) throws IOException {
    Path file = folder.resolve("voters").resolve(name);
    Files.createDirectories(requireNonNull(file.getParent()));
    return Files.writeString(file, lines.replace('\'', '"'));
  }

  @Test
  void aConsensusThatLosesToAVoterSaysSo() throws IOException {
    // Two voters share their gross errors, and outvote one that is always nearly right.
    StringBuilder[] sets =
        Stream.generate(StringBuilder::new).limit(4).toArray(StringBuilder[]::new);
    for (int page = 0; page < 12; page++) {
      List<String> names =
          List.of(
              "Beaumarchais",
              "Beaumarchait",
              page % 2 == 0 ? "Beaumarchais" : "Xyz",
              page % 2 == 0 ? "Beaumarchais" : "Xyz");
      for (int set = 0; set < sets.length; set++) {
        sets[set].append("{'id': %d, 'data': {'name': '%s'}}%n".formatted(page, names.get(set)));
      }
    }
    Path truth =
        Files.writeString(folder.resolve("truth.jsonl"), sets[0].toString().replace('\'', '"'));
    voter("near.jsonl", sets[1].toString());
    voter("b.jsonl", sets[2].toString());
    Path voters = voter("c.jsonl", sets[3].toString()).getParent();
    assertThat(vote(voters, "--fit-truth", truth).out())
        .contains("The consensus loses to near alone (soft_f1 0.5000 against 0.9167)");
    assertThat(
            vote(voters, "--fit-truth", truth, "--json")
                .json()
                .at("/left_out/loses_to/voter")
                .asText())
        .isEqualTo("near");
  }

  @Test
  void theCardsAreVotedBetterThanAnyVoterReadsThem() throws IOException {
    Path cards = Checkout.shared("data/library-cards");
    JsonNode report =
        vote(
                cards.resolve("predictions"),
                "--json",
                "--folds",
                5,
                "--task",
                cards.resolve("cards.yaml"),
                "--fit-truth",
                cards.resolve("truth.jsonl"))
            .json();
    assertThat(report.at("/voters/0/right").asDouble()).isBetween(0.75, 0.85);
    assertThat(report.at("/left_out/right").asDouble()).isGreaterThan(0.87);
    assertThat(report.at("/left_out/confidence/auroc").asDouble()).isGreaterThan(0.87);
    assertThat(report.at("/left_out/confidence/ece").asDouble()).isBetween(0.001, 0.04);
    assertThat(lines().values())
        .hasSize(132)
        .allSatisfy(line -> assertThat(line.get("confidence")).hasSize(11));
  }

  @Test
  void aSavedCalibrationGivesNewPagesTheSameAndMarksThoseItLearntFrom() throws IOException {
    Path saved = folder.resolve("panel.json");
    Invocation fit =
        vote(
            INVOICES.resolve("voters"),
            "--task",
            INVOICES.resolve("task.yaml"),
            "--fit-truth",
            INVOICES.resolve("truth.jsonl"),
            "--group-by",
            "supplier.name",
            "--gains",
            "--save-calibration",
            saved);
    assertThat(fit.out())
        .contains("left out in 6 folds", "For a precision of 0.95", "a ballot of unknown cost");
    Map<String, JsonNode> fitted = lines();
    assertThat(fitted.values()).noneMatch(line -> line.has("learnt"));
    assertThat(vote(INVOICES.resolve("voters"), "--calibration", saved).exit()).isZero();
    assertThat(lines()).containsEntry("0013", fitted.get("0013"));
    assertThat(lines().values()).filteredOn(line -> line.has("learnt")).hasSize(12);
    assertThat(requireNonNull(fitted.get("0013")).at("/data/supplier/address").asText())
        .isEqualTo("14 rue des Tanneurs, 45200 Orvanne-le-Pont");
  }

  @Test
  void everyIdThatAnyVoterHasIsWrittenWhateverTheirOrder() throws IOException {
    voter("a.jsonl", "{'id':'1','data':{'t':'x'}}\n{'id':'2','data':{'t':'y'}}\n");
    voter(
        "b.jsonl",
        "{'id':'3','data':null}\n{'id':'2','data':{'t':'y'}}\n{'id':'4','data':{'t':'z'}}\n");
    Invocation run = vote(folder.resolve("voters"));
    Map<String, Double> shares = new TreeMap<>();
    lines().forEach((id, line) -> shares.put(id, line.at("/confidence/~1t").asDouble(0)));
    assertThat(shares).isEqualTo(Map.of("1", 0.5, "2", 1.0, "3", 0.0, "4", 0.5));
    assertThat(requireNonNull(lines().get("3")).path("data").isNull()).isTrue();
    assertThat(run.out()).contains("raw share");
    assertThat(run.err()).contains("one dissent");
  }

  @Test
  void singleFilesAreOnePageAndTooLittleTruth() throws IOException {
    Path a = voter("x/reply.json", "{'t':'x'}");
    Path b = voter("y/reply.json", "{'t':'x'}");
    Invocation run =
        Invocation.of("vote", "--out", out(), "--fit-truth", voter("true.json", "{'t':'x'}"), a, b);
    assertThat(run.out()).contains("x/reply", "y/reply");
    assertThat(run.err()).contains("raw share", "too little truth");
    assertThat(lines()).containsOnlyKeys("reply");
  }

  @Test
  void badInputLeavesEveryFileAsItWas() throws IOException {
    Path a = voter("a.jsonl", "{'id':'1','data':{'t':'x'}}\n");
    Path broken = voter("b.jsonl", "{'id':'1','data':{'t':}}\n");
    Files.writeString(out(), "earlier");
    assertThat(Invocation.of("vote", "--out", out(), a, broken).err()).contains("b.jsonl, line 1");
    assertThat(Invocation.of("vote", "--out", out(), a, a).err()).contains("twice");
    assertThat(Invocation.of("vote", "--out", out(), "--calibration", a, a).err())
        .contains("no calibration");
    assertThat(Invocation.of("vote", "--out", out(), "--gains", a).err())
        .contains("add --fit-truth");
    assertThat(Invocation.of("vote", "--out", a, a).exit()).isEqualTo(2);
    assertThat(out()).hasContent("earlier");
  }

  @Test
  void signalsThatNothingGivesAreShownAsAbsent() {
    JsonNode signals =
        Invocation.of(
                "signals",
                "--json",
                "--task",
                INVOICES.resolve("task.yaml"),
                "--truth",
                INVOICES.resolve("truth.jsonl"),
                INVOICES.resolve("pages"))
            .json()
            .get("signals");
    assertThat(signals.at("/0/auroc").asDouble()).isGreaterThan(0.7);
    assertThat(signals.at("/0/variation/most").asDouble(-1)).isZero();
    assertThat(signals.at("/1/absent").asText()).isEqualTo("no judge was named");
    assertThat(signals.at("/2/absent").asText()).isEqualTo("it is no language model");
  }
}
