package org.remblai.register.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.register.Invented;

class SubmissionTest {
  final LedgerEntry entry = Invented.recall(1, "herbal", 3, 4).entry();
  final ObjectNode json = Json.read(Json.bytes(entry), ObjectNode.class);

  @Test
  void aWholeScopeIsKeptAsItWasGiven() {
    NewMeasurement draft = Submission.read(json.put("tool", "a script").put("date", "2026-08-25"));

    assertThat(entry.states(draft.scope(), draft.figures())).isTrue();
    assertThat(draft.outside()).isEqualTo(new LedgerEntry.Outside("a script", "2026-08-25"));
    assertThat(draft.sources()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "task",
        "corpus",
        "corpus.collection",
        "corpus.digest",
        "corpus.pages",
        "truth",
        "truth.digest",
        "instrument",
        "system",
        "system.name",
        "purpose"
      })
  void aMissingPartOfTheScopeIsNamed(String part) {
    JsonPointer pointer = JsonPointer.compile("/scope/" + part.replace('.', '/'));
    json.withObject(pointer.head()).remove(pointer.last().getMatchingProperty());

    assertThatThrownBy(() -> Submission.read(json))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("scope." + part);
  }

  @Test
  void aSystemNeedsMoreThanAName() {
    json.withObject("/scope/system").remove("import");

    assertThatThrownBy(() -> Submission.read(json))
        .hasMessageContaining("scope.system (its \"method\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.75",
        "{'value': 0.75}",
        "{'numerator': 5, 'denominator': 4}",
        "{'numerator': 1, 'denominator': 0}",
        "{'numerator': -1, 'denominator': 4}",
        "{'numerator': 3, 'denominator': 4, 'value': 75}",
        "{'numerator': 3, 'denominator': 4, 'interval': [0.8, 0.9]}"
      })
  void aFigureThatContradictsItselfOrLacksItsFractionIsRefused(String measure) {
    json.withObject("/metrics").set("recall", Invented.json(measure));

    assertThatThrownBy(() -> Submission.read(json))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("metrics.recall ");
  }
}
