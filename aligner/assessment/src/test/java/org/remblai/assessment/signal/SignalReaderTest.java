package org.remblai.assessment.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.remblai.assessment.Yaml.task;
import static org.remblai.assessment.Yaml.yaml;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.remblai.assessment.report.PageAssessor;
import org.remblai.assessment.report.Prediction;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.signal.FieldSignals;
import org.remblai.common.signal.PageSignals;
import org.remblai.common.task.Task;

class SignalReaderTest {
  private static final String TRADES =
      """
      entries:
        - {name: Morel, trade: baker, pages: [3, 15]}
        - {name: Aubry, trade: " "}
        - {name: Va1ois, trade: null, pages: []}
        - {name: Morel, trade: baker, pages: [3, 15]}
      """;

  @Test
  void aFieldIsFilledInTheShareOfRecordsThatGiveItAValue() {
    PageSignals page = read(TRADES, Map.of());

    assertThat(page.records()).isEqualTo(4);
    assertThat(page.lists()).isEqualTo(Map.of("entries", 4, "entries.pages", 4));
    assertThat(page.fields().get("entries.name").filled()).isEqualTo(1);
    assertThat(page.fields().get("entries.trade").filled()).isEqualTo(0.5);
    assertThat(page.fields().get("entries.pages").filled()).isEqualTo(0.5);
  }

  @Test
  void valuesHaveAShape() {
    PageSignals page = read(TRADES, Map.of());
    FieldSignals name = page.fields().get("entries.name");

    assertThat(name.shape()).isEqualTo("Aa");
    assertThat(name.length()).isEqualTo(21 / 4.0);
    assertThat(name.digits()).isEqualTo(0.0476);
    assertThat(page.fields().get("entries.pages").magnitude()).isEqualTo(7);
    assertThat(page.garbled()).isEqualTo(0.1667);
    assertThat(page.repeated()).isEqualTo(0.25);
  }

  @Test
  void eachRecordCountsOnceInTheConfidence() {
    PageSignals page =
        read(
            TRADES,
            Map.of("/entries/0/name", 1.0, "/entries/0/trade", 0.8, "/entries/1/name", 0.5));

    assertThat(page.confidence()).isEqualTo(0.7);
    assertThat(page.fields().get("entries.name").confidence()).isEqualTo(0.75);
  }

  @Test
  void whatCannotBeHadIsLeftOut() {
    PageSignals page = read("entries: []", Map.of("/entries/0/name", Double.POSITIVE_INFINITY));

    assertThat(Json.tree(page))
        .isEqualTo(yaml("{records: 0, records_path: entries, lists: {}, fields: {}}"));
  }

  @Test
  void theOcrAndTheSchemaAddTheirSignals() {
    Task task = task("schema: {type: object, properties: {total: {type: number}}}");
    PageSignals page =
        new PageAssessor(task, null)
            .assess(
                Page.ofText("1", "Brumaire and others!"),
                null,
                null,
                Prediction.of(yaml("{supplier: Brumaire, total: unknown}")))
            .result()
            .signals();

    assertThat(page.grounding()).isEqualTo(0.5);
    assertThat(page.fields().get("total").grounding()).isZero();
    assertThat(page.claimedText()).isEqualTo(0.4);
    assertThat(page.valid()).isEqualTo(0.5);
  }

  @Test
  void misreadLettersMakeTheTextMoreVaried() {
    String sound = "rue de la monnaie, ".repeat(60);
    StringBuilder misread = new StringBuilder(sound);
    for (int i = 0; i < misread.length(); i += 23) {
      misread.setCharAt(i, (char) ('a' + i % 26));
    }

    assertThat(read("text: " + misread, Map.of()).letterVariety())
        .isGreaterThan(2 * read("text: " + sound, Map.of()).letterVariety());
  }

  private static PageSignals read(String data, Map<String, Double> confidence) {
    return new SignalReader(Task.unnamed())
        .read(yaml(data), FieldPath.parse("entries"), confidence, null, Map.of(), null);
  }
}
