package org.remblai.cli.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.cli.Invocation;

class MonitorCommandTest {
  @TempDir Path folder;
  private final List<String> lines = new ArrayList<>();
  private final Random random = new Random(5);

  @Test
  void swappedFieldsRaiseAnAlertWithNoTaskNoPagesAndNoConfidence() throws IOException {
    pages(60, "name", "street", false);
    pages(40, "street", "name", false);
    Invocation run = monitor("--json");
    JsonNode alert = run.json().at("/alerts/0");

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.json().get("alerts")).hasSize(1);
    assertThat(alert.get("position").asInt()).isBetween(60, 69);
    assertThat(alert.get("page").asText()).isEqualTo("p" + alert.get("position"));
    assertThat(alert.get("since").asInt()).isEqualTo(60);
    assertThat(alert.get("field").asText()).isIn("name", "street");
    assertThat(alert.get("before")).isNotEqualTo(alert.get("now"));
    assertThat(monitor().out())
        .startsWith("From page \"p60\" on, ")
        .endsWith("1 alert in 100 pages.\n");
  }

  @Test
  void predictionsOfTheWrongPagesShowOnlyAgainstTheOcr() throws IOException {
    pages(60, "name", "street", false);
    pages(20, "name", "street", true);

    assertThat(monitor().exit()).isZero();
    assertThat(
            monitor("--json", "--pages", folder.resolve("ocr"))
                .json()
                .at("/alerts/0/signal")
                .asText())
        .isEqualTo("grounding");
  }

  @Test
  void aBrokenLineIsNamedAndTheRestAreWatched() throws IOException {
    pages(20, "name", "street", false);
    lines.add("{\"id\": \"cut\", \"data\": {\"entr");
    pages(20, "name", "street", false);
    Invocation run = monitor();

    assertThat(run.err()).contains("line 21");
    assertThat(run.out()).isEqualTo("No alert in 40 pages.\n");
    assertThat(run.exit()).isEqualTo(2);
  }

  @Test
  void aLineSentAgainIsWatchedOnce() throws IOException {
    pages(60, "name", "street", false);
    lines.addAll(Collections.nCopies(20, lines.get(59)));
    Invocation run = monitor();

    assertThat(run.out()).isEqualTo("No alert in 60 pages.\n");
    assertThat(run.err()).contains("20 lines");
  }

  @Test
  void aFewPagesAreSaidToProveNothing() throws IOException {
    pages(5, "name", "street", false);

    assertThat(monitor("--json").json().at("/warnings/0").asText()).contains("too few");
  }

  private void pages(int count, String first, String second, boolean otherText) throws IOException {
    Path ocr = Files.createDirectories(folder.resolve("ocr"));
    for (int i = 0; i < count; i++) {
      String id = "p" + lines.size();
      String name = List.of("Morel", "Aubry", "Valois", "Lenoir").get(random.nextInt(4));
      String street = "rue du Bac " + (1 + random.nextInt(200));
      Files.writeString(
          ocr.resolve(id + ".txt"), otherText ? "Contents." : name + ", " + street + ".");
      lines.add(
          "{\"id\": \"%s\", \"data\": {\"entries\": [{\"%s\": \"%s\", \"%s\": \"%s\"}]}}"
              .formatted(id, first, name, second, street));
    }
  }

  private Invocation monitor(Object... options) throws IOException {
    List<Object> words =
        new ArrayList<>(
            List.of("monitor", "--prediction", Files.write(folder.resolve("out.jsonl"), lines)));
    words.addAll(List.of(options));
    return Invocation.of(words.toArray());
  }
}
