package org.remblai.extractor.statements;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.remblai.assessment.sweep.Sentence;
import org.remblai.common.json.Json;
import org.remblai.common.schema.Validator;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.extractor.model.Question.Message;
import org.remblai.extractor.prompt.Answer;
import org.remblai.extractor.prompt.PageFailedException;
import org.remblai.extractor.prompt.PageQuestions;
import org.remblai.extractor.prompt.Prompting;

/**
 * Has a model classify numbered candidates, a few at a time. Its grammar has a key for each number
 * and the classes as values, so the model can neither write text nor skip a candidate.
 */
final class Classifier {
  private static final String DEFAULT_PROMPT = "Classify each numbered sentence of a document.";

  /** What a key, its quotes and the white space round them may take of a reply. */
  private static final int TOKENS_A_KEY = 12;

  /** What the model made of a candidate. */
  sealed interface Ruling {
    record Classed(String name) implements Ruling {}

    record Unanswered(String cause) implements Ruling {}
  }

  private final Classes classes;
  private final int batch;
  private final Prompting prompting;

  Classifier(Task task, Classes classes) {
    Settings extract = task.extract();
    this.classes = classes;
    batch = extract.get("batch").whole(1, 100, 8);
    List<Message> preamble = new ArrayList<>();
    preamble.add(
        Message.system(
            "%s\n\nThe classes are:\n%s\n\nReply with JSON only: an object that gives each number its class."
                .formatted(
                    Objects.requireNonNullElse(task.prompt(), DEFAULT_PROMPT).strip(),
                    classes.explained())));
    List<Settings> examples = extract.get("examples").items();
    if (!examples.isEmpty()) {
      preamble.add(
          Message.user(
              numbered(
                  examples.stream()
                      .map(example -> example.allow("text", "class").get("text").text().strip())
                      .toList())));
      preamble.add(
          Message.assistant(
              IntStream.range(0, examples.size())
                  .mapToObj(
                      i ->
                          "\"%d\": %s"
                              .formatted(
                                  i + 1, Json.tree(classes.named(examples.get(i).get("class")))))
                  .collect(Collectors.joining(", ", "{", "}"))));
    }
    // A cached prefix may change a reply even at temperature 0, so the cache is off unless asked
    // for.
    prompting =
        new Prompting(
            Prompting.Output.GRAMMAR,
            extract.get("prompt-cache").flag(false),
            extract.get("max-tokens").whole(16, 1_000_000, 4096),
            List.copyOf(preamble));
  }

  JsonNode decoding() {
    return prompting.describe();
  }

  /** A ruling for each candidate, in their order. */
  List<Ruling> classify(List<Sentence> candidates, PageQuestions session) {
    List<Ruling> rulings = new ArrayList<>();
    for (int from = 0; from < candidates.size(); from += batch) {
      ask(candidates.subList(from, Math.min(from + batch, candidates.size())), session, rulings);
    }
    return rulings;
  }

  /** A batch that fails is halved, so that one bad candidate costs no other its answer. */
  private void ask(List<Sentence> candidates, PageQuestions session, List<Ruling> rulings) {
    Answer answer = answer(candidates, session);
    if (answer instanceof Answer.Given given) {
      for (int id = 1; id <= candidates.size(); id++) {
        rulings.add(new Ruling.Classed(given.json().path(Integer.toString(id)).asText()));
      }
    } else if (candidates.size() > 1) {
      ask(candidates.subList(0, candidates.size() / 2), session, rulings);
      ask(candidates.subList(candidates.size() / 2, candidates.size()), session, rulings);
    } else {
      String cause =
          answer instanceof Answer.Oversize oversize
              ? oversize.cause()
              : ((Answer.Invalid) answer).cause();
      session.report(candidates.get(0).wording(), cause);
      rulings.add(new Ruling.Unanswered(cause));
    }
  }

  private Answer answer(List<Sentence> candidates, PageQuestions session) {
    JsonNode grammar = grammar(candidates.size());
    int longest =
        classes.meanings().keySet().stream()
            .mapToInt(name -> name.getBytes(UTF_8).length)
            .max()
            .orElse(0);
    try {
      return session.ask(
          prompting,
          numbered(candidates.stream().map(Sentence::wording).toList()),
          grammar,
          (candidates.size() + 1) * (TOKENS_A_KEY + longest),
          new Validator(grammar)::violations);
    } catch (PageFailedException refused) {
      return new Answer.Invalid(String.valueOf(refused.getMessage()));
    }
  }

  private JsonNode grammar(int candidates) {
    ObjectNode grammar = Json.object().put("type", "object").put("additionalProperties", false);
    for (int id = 1; id <= candidates; id++) {
      String key = Integer.toString(id);
      grammar.withArrayProperty("required").add(key);
      grammar
          .withObjectProperty("properties")
          .putObject(key)
          .put("type", "string")
          .set("enum", Json.tree(classes.meanings().keySet()));
    }
    return grammar;
  }

  private static String numbered(List<String> sentences) {
    return IntStream.range(0, sentences.size())
        .mapToObj(i -> (i + 1) + ". " + sentences.get(i))
        .collect(Collectors.joining("\n"));
  }
}
