package org.remblai.extractor.statements;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.remblai.extractor.ScriptedModel;
import org.remblai.extractor.Tasks;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.Question;
import org.remblai.extractor.model.Reply;
import org.remblai.extractor.model.Usage;

class StatementsStrategyTest {
  private static final String TASK = "extract: {strategy: statements, classes: [duty]}";
  private static final String TEXT =
      "The host MUST log. It rains. It may snow. The peer MUST wait.";

  @Test
  void withNoModelEveryCandidateIsKeptAndGrounded() {
    Extraction.Extracted result = Tasks.extracted(TASK, TEXT, LanguageModel.NONE);
    assertThat(texts(result, "statements"))
        .containsExactly("The host MUST log.", "It may snow.", "The peer MUST wait.");
    assertThat(texts(result, "passed_over")).containsExactly("It rains.");
    assertThat(result.places()).hasSize(3);
    assertThat(result.places().get("/statements/1/text"))
        .isEqualTo(Tasks.yaml("{status: grounded, start: 29, end: 41}"));
    assertThat(result.problems()).isEmpty();
  }

  @Test
  void theModelOnlyGivesEachIdAClass() {
    ScriptedModel model =
        ScriptedModel.saying("{\"1\": \"duty\", \"2\": \"none\", \"3\": \"duty\"}");
    Extraction.Extracted result = Tasks.extracted(TASK, TEXT, model);
    assertThat(texts(result, "statements"))
        .containsExactly("The host MUST log.", "The peer MUST wait.");
    assertThat(texts(result, "rejected")).containsExactly("It may snow.");
    assertThat(result.data().at("/statements/0/class").asText()).isEqualTo("duty");
    Question asked = model.asked().get(0);
    assertThat(asked.grammar().get("required")).isEqualTo(Tasks.yaml("['1', '2', '3']"));
    assertThat(asked.grammar().at("/properties/2/enum")).isEqualTo(Tasks.yaml("[duty, none]"));
    assertThat(asked.cachePrompt()).isFalse();
  }

  @ParameterizedTest
  @EnumSource(Reply.Ending.class)
  void oneBadCandidateCostsNoOtherItsAnswer(Reply.Ending ending) {
    ScriptedModel model =
        new ScriptedModel(
            chunk ->
                chunk.contains("snow")
                    ? new Reply(ending, "{\"9\": \"poem\"}", Usage.NONE)
                    : ScriptedModel.complete("{\"1\": \"duty\"}"));
    Extraction.Extracted result = Tasks.extracted(TASK, TEXT, model);
    assertThat(texts(result, "statements")).hasSize(2);
    assertThat(texts(result, "unanswered")).containsExactly("It may snow.");
    assertThat(result.data().at("/unanswered/0/cause").asText()).isNotEmpty();
    assertThat(result.problems()).singleElement().asString().contains("It may snow.");
  }

  @Test
  void aModelThatNeverAnswersFailsTheDocument() {
    assertThat(Tasks.extract(TASK, TEXT, ScriptedModel.saying("no")))
        .isInstanceOf(Extraction.Failed.class);
  }

  @Test
  void anEmptyDocumentAsksNothing() {
    ScriptedModel model = ScriptedModel.saying("no");
    assertThat(Tasks.extracted(TASK, "", model).data()).isEqualTo(Tasks.yaml("{statements: []}"));
    assertThat(model.asked()).isEmpty();
  }

  @Test
  void aSchemaOfOnesOwnGetsOnlyWhatItNames() {
    String schema =
        "\nschema: {type: object, properties: {statements: {type: array, items: {type: object, properties: {text: {type: string}, section: {type: string}}}}}}";
    Extraction.Extracted result =
        Tasks.extracted(TASK + schema, "It MUST log. It rains.", LanguageModel.NONE);
    assertThat(result.data()).isEqualTo(Tasks.yaml("{statements: [{text: It MUST log.}]}"));
    assertThat(result.problems()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      language: de                               | no verb list for "de"
      classes: [duty], reject: [dutty]           | is not among extract.classes
      classes: [duty], reject: [duty]            | leaves no class to keep
      examples: [{text: It rains., class: rain}] | is not among extract.classes
      """)
  void aFaultyTaskIsRefusedBeforeAnyPage(String settings, String message) {
    assertThatThrownBy(
            () -> Method.of(Tasks.task("extract: {strategy: statements, " + settings + "}")))
        .hasMessageContaining(message);
  }

  private static List<String> texts(Extraction.Extracted result, String list) {
    return result.data().path(list).findValuesAsText("text");
  }
}
