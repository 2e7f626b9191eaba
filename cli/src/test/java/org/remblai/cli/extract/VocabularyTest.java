package org.remblai.cli.extract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;
import org.remblai.common.json.Json;

class VocabularyTest {
  @TempDir Path folder;

  @Test
  void aValueBecomesItsTermWithWhatWasPrintedBesideItOrIsReported() throws IOException {
    assertThat(extract("boulanger\nmarin\nmarie\ncommis de 2e classe\n").exit()).isZero();
    JsonNode line = Json.MAPPER.readTree(Files.readString(folder.resolve("out.jsonl")));
    assertThat(line.at("/data/entries").findValuesAsText("trade"))
        .containsExactly("boulanger", "notaire", "maris", "commis de 3e classe", "marin");
    assertThat(line.findValuesAsText("printed")).containsExactly("BOULAUGER");
    assertThat(line.findParent("printed").path("status").asText()).isEqualTo("grounded");
    assertThat(line.path("problems").toString())
        .contains("/entries/1/trade", "as near to", "another number");
  }

  @Test
  void duplicatesAreRefusedWithTheirLines() throws IOException {
    Invocation run = extract("marin\nnotaire\nMarin\n");
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("task.yaml, line", "\"Marin\" at 1 and 3");
  }

  private Invocation extract(String terms) throws IOException {
    Files.writeString(folder.resolve("trades.txt"), terms);
    Path page =
        Files.writeString(
            folder.resolve("page.txt"),
            "Roy, BOULAUGER.\nPetit, notaire.\nBlanc, maris.\nNoir, commis de 3e classe.\nGris, marin.\n");
    Path task =
        Files.writeString(
            folder.resolve("task.yaml"),
            """
        schema:
          type: object
          properties:
            entries:
              type: array
              items: {type: object, properties: {trade: {type: string}}}
        extract:
          strategy: entries
          entries: {start: '(?m)^\\p{Lu}'}
          fields:
            trade: {pattern: ', (.+)\\.', vocabulary: trades.txt}
        """);
    return Invocation.of(
        "extract", "--task", task, "--model", "none", "--out", folder.resolve("out.jsonl"), page);
  }
}
