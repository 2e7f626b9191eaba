package org.remblai.aligner.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.remblai.aligner.instrument.Instrument;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;

class EmbeddingsTest {
  @Test
  void eachDistinctTextIsEmbeddedOnceWhateverThreadsAsk() {
    List<String> asked = new CopyOnWriteArrayList<>();
    Embeddings embeddings =
        new Embeddings(
            texts -> {
              asked.addAll(texts);
              return texts.stream().map(text -> new float[] {3, 4}).toList();
            });
    IntStream.range(0, 200)
        .parallel()
        .forEach(i -> embeddings.vectors(List.of("a", "a", "b" + i % 2)));
    assertThat(embeddings.vectors(List.of("a")).get("a")).containsExactly(0.6f, 0.8f);
    assertThat(asked).containsExactlyInAnyOrder("a", "b0", "b1");
  }

  @Test
  void codesAreWordsWithDigitsAndRomanNumerals() {
    assertThat(Codes.in("Louis XIV, cote AO12-3, à -5")).containsExactly("14", "AO12", "3", "-5");
    assertThat(Codes.in("XIXe siècle, 1er étage")).isEqualTo(Codes.in("19th century, 1st floor"));
    assertThat(Codes.in("I think la vie civile")).isEmpty();
  }

  @Test
  void theModelStandsInTheInstrumentAndIsNoAddress() {
    JsonNode json = instrument(Json.tree("meaning")).toJson();
    assertThat(json.at("/fields/trade/model").asText())
        .isEqualTo("minilm-multilingual@eaa086f0ffee");
    assertThat(Instrument.fromJson(json).toJson()).isEqualTo(json);
    assertThatThrownBy(() -> instrument(Json.object().put("model", "http://localhost:1#m")))
        .hasMessageContaining("SERVER#MODEL");
  }

  private static Instrument instrument(JsonNode rule) {
    ObjectNode compare = Json.object();
    compare.putObject("fields").set("trade", rule);
    return Instrument.resolve(
        Settings.of(compare, "task"), List.<JsonNode>of(Json.object().put("trade", "maire")));
  }
}
