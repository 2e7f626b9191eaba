package org.remblai.extractor.panel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.extractor.ScriptedModel;
import org.remblai.extractor.Tasks;
import org.remblai.extractor.model.Question;
import org.remblai.extractor.model.Reply;
import org.remblai.extractor.model.Usage;

class PanelTest {
  private static final String BASE =
      Tasks.INDEX
          + "files: {a.txt: First, dir/b.txt: Second}\nextract: {strategy: entries, max-tokens: 99}\n";

  private static final Task TASK =
      Tasks.task(
          BASE
              + """
              panel:
                voters:
                  - {model: /home/x/big.gguf, prompts: [a.txt, dir/b.txt], extract: {prompt-cache: false}}
                  - {model: 'http://key@box:80#qwen3:8b', extract: {strategy: page}}
                  - import: ../old/gpt-4.1.jsonl
              """);

  private static Task taskOf(Panel panel, int voter) {
    return ((Voter.Asked) panel.voters().get(voter)).task();
  }

  @Test
  void eachPromptMakesAVoterWithItsOwnSettings() {
    Panel panel = Panel.of(TASK);
    assertThat(panel.voters())
        .extracting(Voter::name)
        .containsExactly("big+a", "big+b", "qwen3-8b", "gpt-4.1");
    assertThat(taskOf(panel, 1).prompt()).isEqualTo("Second");
    assertThat(taskOf(panel, 1).extract().json())
        .isEqualTo(Tasks.yaml("{strategy: entries, max-tokens: 99, prompt-cache: false}"));
    assertThat(taskOf(panel, 2).extract().json()).isEqualTo(Tasks.yaml("{strategy: page}"));
  }

  @Test
  void neitherItsDescriptionNorItsResolvedTaskHoldsAPathOrAnAddress() {
    Task resolved = Panel.resolved(TASK, model -> "installed", path -> "digest");
    assertThat(Panel.of(resolved).describe()).isEqualTo(Panel.of(TASK).describe());
    assertThat(Panel.of(TASK).describe() + " " + resolved.toJson())
        .doesNotContain("/home", "box", "old/");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "voters: [none] | from 2 to 64",
        "voters: [none, none] | second voter called none",
        "voters: [none, {model: x, promts: [a.txt]}] | prompts",
        "voters: [none, {model: x, name: a/b}] | as a file name"
      })
  void aFaultyPanelIsRefusedWithTheRemedy(String panel, String remedy) {
    assertThatThrownBy(() -> Panel.of(Tasks.task(BASE + "panel: {" + panel + "}")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(remedy);
  }

  @Test
  void workPastTheTimeLimitIsGivenUp() {
    Future<String> endless = new CompletableFuture<>();
    Panel hasty = new Panel(List.of(), Duration.ofMillis(1), Task.unnamed().panel());
    assertThat(hasty.await(endless)).isEmpty();
    assertThat(endless).isCancelled();
  }

  @Test
  void aValueHasTheMeanLogProbabilityOfItsOwnTokens() {
    List<String> pieces =
        List.of("```json\n{\"n\": \"", "Bé", "rard", "\", \"p\": [", "12", "]}\n```");
    double[] logs = {-9, -1, -3, -9, -0.5, -9};
    List<Reply.Token> tokens =
        IntStream.range(0, logs.length)
            .mapToObj(i -> new Reply.Token(pieces.get(i).getBytes(UTF_8).length, logs[i]))
            .toList();
    TokenLog log =
        new TokenLog(
            new ScriptedModel(
                chunk ->
                    new Reply(Reply.Ending.COMPLETE, String.join("", pieces), Usage.NONE, tokens)));
    log.ask(new Question(List.of(Question.Message.user("x")), null, 9, true));
    assertThat(
            log.probabilities(
                Tasks.yaml("e: [{n: Bérard, p: [12], t: Pau}]"),
                List.of("/e/0/n", "/e/0/p", "/e/0/t")))
        .isEqualTo(Map.of("/e/0/n", Math.exp(-2), "/e/0/p", Math.exp(-0.5)));
  }

  @Test
  void aJudgeThatGivesNoUsableAnswerRatesNothing() {
    Page page = Page.ofText("p", "Total 9.00");
    JsonNode data = Tasks.yaml("total: '9.00'");
    List<String> pointers = List.of("/total", "/vat");
    assertThat(
            new Judge(ScriptedModel.saying("{\"total\": 9, \"vat\": 2}"))
                .rate(page, data, pointers))
        .isEqualTo(Map.of("/total", 0.9, "/vat", 0.2));
    assertThat(
            new Judge(ScriptedModel.saying("{\"total\": 11, \"vat\": 2}"))
                .rate(page, data, pointers))
        .isEmpty();
  }
}
