package org.remblai.cli.statements;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;
import org.remblai.testing.Checkout;

class SweepCommandTest {
  private static final Path EXAMPLE = Checkout.file("examples/specification");

  @TempDir Path folder;

  @Test
  void printsALineForEachFileAndSaysWhatItPassedOver() throws IOException {
    Invocation run =
        Invocation.of(
            "sweep", file("a.txt", "1. Gates\n\nIt rains. It MUST log."), file("empty.txt", ""));
    assertThat(run.out().lines())
        .containsExactly(
            "{\"id\":\"a\",\"data\":{\"statements\":[{\"text\":\"It MUST log.\",\"start\":20,\"end\":32,\"verbs\":[\"MUST\"],\"section\":\"1\",\"page\":1}]}}",
            "{\"id\":\"empty\",\"data\":{\"statements\":[]}}");
    assertThat(run.err()).contains("1 candidate; 1 sentence passed over");
    assertThat(run.exit()).isZero();
  }

  @Test
  void aFileAsPeopleSaveItGivesTheSameCandidates() throws IOException {
    String text = "Le gardien doit\nfermer l'écluse.\n";
    Path saved = Files.createDirectory(folder.resolve("saved")).resolve("a.txt");
    for (String encoding : List.of("UTF-16", "windows-1252")) {
      Files.write(saved, text.replace("\n", "\r\n").getBytes(encoding));
      assertThat(Invocation.of("sweep", saved).out())
          .contains("écluse")
          .isEqualTo(Invocation.of("sweep", file("a.txt", text)).out());
    }
  }

  @Test
  void aLanguageWithNoListIsRefusedAndTheOtherFilesAreSwept() throws IOException {
    Path german = file("de.txt", "Der Wärter muss die Schleuse schließen.");
    Invocation run = Invocation.of("sweep", german, file("en.txt", "It MUST log."));
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("de: there is no verb list for German");
    assertThat(run.json().get("id").asText()).isEqualTo("en");
    assertThat(Invocation.of("sweep", "--language", "de", german).err()).contains("no verb list");
  }

  @Test
  void theShippedListCanBeEdited() throws IOException {
    Path verbs =
        file(
            "verbs.txt",
            Invocation.of("sweep", "--print-verbs", "--language", "en")
                .out()
                .replace("# will", "will"));
    assertThat(
            Invocation.of("sweep", "--verbs", verbs, file("a.txt", "It will log. It must rest."))
                .json()
                .at("/data/statements"))
        .hasSize(2);
  }

  @Test
  void theExampleGivesWhatItsReadmeSays() {
    Path task = EXAMPLE.resolve("task.yaml");
    Path out = folder.resolve("out.jsonl");
    assertThat(
            Invocation.of(
                    "extract",
                    "--task",
                    task,
                    "--model",
                    "none",
                    "--out",
                    out,
                    EXAMPLE.resolve("documents"))
                .exit())
        .isZero();
    Invocation score =
        Invocation.of(
            "score",
            "--task",
            task,
            "--truth",
            EXAMPLE.resolve("truth.jsonl"),
            "--prediction",
            out,
            "--pages",
            EXAMPLE.resolve("documents"));
    assertThat(score.out())
        .containsPattern("recall_inclusion .* 8 / 11")
        .containsPattern("grounded_values .* 10 / 10")
        .containsPattern("no-listed-verb +2")
        .containsPattern("non-unit-reference +1");
    assertThat(Invocation.of("sweep", "--from", out, "--csv", "--only", "passed-over").out())
        .contains(
            "lock-gates,passed-over,3,2,,,,The gates are greased every spring by the contractor.")
        .doesNotContain("horn");
  }

  @Test
  void findsTheRequirementsOfTheRfcsAndExplainsEachMiss() throws IOException {
    Path rfc = Checkout.shared("data/statements/rfc");
    Path swept = file("swept.jsonl", Invocation.of("sweep", rfc.resolve("text")).out());
    JsonNode report =
        Invocation.of(
                "score", "--truth", rfc.resolve("truth.jsonl"), "--prediction", swept, "--json")
            .json();
    JsonNode recall = report.at("/metrics/recall_inclusion");
    assertThat(recall.get("value").asDouble()).isGreaterThan(0.92);
    assertThat(report.get("blame").findValuesAsText("kind")).doesNotContain("unknown");
    assertThat(report.get("blame").valueStream().mapToInt(kind -> kind.get("count").asInt()).sum())
        .isEqualTo(recall.get("denominator").asInt() - recall.get("numerator").asInt());
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
