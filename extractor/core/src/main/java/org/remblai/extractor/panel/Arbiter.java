package org.remblai.extractor.panel;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.OptionalInt;
import org.remblai.aligner.voting.Consensus;
import org.remblai.aligner.voting.LongTextVote;
import org.remblai.common.json.Json;
import org.remblai.common.schema.Validator;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.Question;
import org.remblai.extractor.prompt.Answer;
import org.remblai.extractor.prompt.PageFailedException;
import org.remblai.extractor.prompt.PageQuestions;
import org.remblai.extractor.prompt.Prompting;

/** Has a model choose among proposed texts by their number, so that it cannot write a new one. */
public final class Arbiter implements LongTextVote.Chooser {
  private static final int MOST_PROPOSALS = 9;
  private static final int REPLY_TOKENS = 16;
  private static final String INSTRUCTIONS =
      "Several systems copied the same printed text. Choose the copy that is most likely exact,"
          + " with no misread, missing or added character. Answer with its id, in JSON.";

  private final LanguageModel model;

  public Arbiter(LanguageModel model) {
    this.model = model;
  }

  @Override
  public synchronized OptionalInt among(List<Consensus.Alternative> proposals) {
    ObjectNode schema = Json.object().put("type", "object").put("additionalProperties", false);
    schema.putArray("required").add("id");
    ArrayNode ids = schema.putObject("properties").putObject("id").putArray("enum");
    StringBuilder question = new StringBuilder();
    for (int i = 0; i < Math.min(proposals.size(), MOST_PROPOSALS); i++) {
      ids.add(i + 1);
      question.append(
          "id %d (votes: %d): %s\n"
              .formatted(i + 1, proposals.get(i).voters().size(), proposals.get(i).value()));
    }
    Prompting prompting =
        new Prompting(
            Prompting.Output.GRAMMAR,
            false,
            Integer.MAX_VALUE,
            List.of(Question.Message.system(INSTRUCTIONS)));
    try {
      Answer answer =
          new PageQuestions(model)
              .ask(
                  prompting,
                  question.toString(),
                  schema,
                  REPLY_TOKENS,
                  new Validator(schema)::violations);
      return answer instanceof Answer.Given given
          ? OptionalInt.of(given.json().path("id").asInt() - 1)
          : OptionalInt.empty();
    } catch (PageFailedException refused) {
      return OptionalInt.empty();
    }
  }
}
