package org.remblai.cli.statements;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.cli.Invocation;
import org.remblai.common.json.Json;
import org.remblai.testing.Checkout;

/** 421 statements of the RFCs, with defects of five kinds planted in their truth and candidates. */
class PlantedDefectsTest {
  private static final Pattern KEYWORD = Pattern.compile("\\b(MUST|SHOULD|MAY)\\b");
  private static final Pattern MODAL =
      Pattern.compile(
          "(?i)\\b(must|shall|should|may|need|to|required|recommended|optional|not)\\b");

  @TempDir Path folder;
  private final List<String> truth = new ArrayList<>();
  private final List<String> candidates = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void eachDefectIsOwedToItsOwner(int seed) throws IOException {
    JsonNode data =
        Invocation.of(
                "sweep", "--passed-over", Checkout.shared("data/statements/rfc/text/rfc9000.txt"))
            .json()
            .get("data");
    Deque<String> binding =
        drawn(data.get("statements"), seed, text -> KEYWORD.matcher(text).find());
    Deque<String> plain = drawn(data.get("passed_over"), seed, text -> !MODAL.matcher(text).find());
    for (int i = 0; i < 59; i++) {
      String sentence = binding.pop();
      String clause = plain.pop().replaceFirst("\\.$", "") + ", ";
      String more = clause.repeat(1 + sentence.length() / clause.length());
      String lead = sentence.replaceFirst("\\.$", ":");
      plant(
          i % 2 == 0 ? lead + " " + more : "When " + more + sentence, i % 2 == 0 ? lead : sentence);
    }
    for (int i = 0; i < 15; i++) {
      String first = binding.pop();
      String second = binding.pop();
      plant(
          first.substring(0, first.length() / 2)
              + (i % 2 == 0 ? " […] " : "... ")
              + second.substring(second.length() / 2),
          first,
          second);
    }
    for (int i = 0; i < 8; i++) {
      String sentence = binding.pop();
      plant(
          sentence,
          (i % 2 == 0 ? "7.2. Timers " : "Rules for the Use of Timers at Both Ends ") + sentence);
    }
    for (int i = 0; i < 13; i++) {
      String trigger = binding.pop().substring(0, 40).strip();
      String action = binding.pop().substring(0, 40).strip();
      plant(trigger + ", and then " + action, trigger, action);
    }
    for (int i = 0; i < 14; i++) {
      plant(plain.pop());
    }
    while (truth.size() < 421) {
      String sentence = binding.pop();
      plant(sentence, truth.size() % 3 == 0 ? "Timers " + sentence : sentence);
    }

    Object[] score = {
      "score", "--truth", write("truth", truth), "--prediction", write("candidates", candidates)
    };
    assertThat(Invocation.of(score).out())
        .containsPattern("recall_inclusion +0.7411 +312 / 421")
        .containsPattern("system +truncated-boundary +59 +0.8812")
        .containsPattern("truth +non-unit-reference +15 ")
        .containsPattern("instrument +glued-header +8 ")
        .containsPattern("instrument +two-clauses +13 ")
        .containsPattern("design +no-listed-verb +14 ")
        .contains("109 misses: 36 owed to the truth or the instrument, 73 real", "upper bound");
  }

  private void plant(String statement, String... found) {
    truth.add(statement);
    candidates.addAll(List.of(found));
  }

  private static Deque<String> drawn(JsonNode sentences, int seed, Predicate<String> suits) {
    List<String> texts =
        new ArrayList<>(
            sentences.findValuesAsText("text").stream()
                .map(text -> text.replaceAll("\\s+", " "))
                .filter(suits.and(text -> text.matches("[A-Z].{40,}\\.") && !text.contains("..")))
                .distinct()
                .toList());
    Collections.shuffle(texts, new Random(seed));
    return new ArrayDeque<>(texts);
  }

  private Path write(String name, List<String> texts) throws IOException {
    return Files.write(
        folder.resolve(name + ".json"),
        Json.bytes(
            Map.of("statements", texts.stream().map(text -> Map.of("text", text)).toList())));
  }
}
