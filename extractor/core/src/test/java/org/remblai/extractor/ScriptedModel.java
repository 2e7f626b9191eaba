package org.remblai.extractor;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.ModelIdentity;
import org.remblai.extractor.model.Question;
import org.remblai.extractor.model.Reply;
import org.remblai.extractor.model.Usage;

/** A stand-in model that replies as a test tells it to, and keeps the questions. */
public final class ScriptedModel implements LanguageModel {
  private final List<Question> asked = new ArrayList<>();
  private final Function<String, Reply> script;

  /** The script is given the text of the chunk. */
  public ScriptedModel(Function<String, Reply> script) {
    this.script = script;
  }

  /** Gives these replies in turn, and then the last for ever. */
  public static ScriptedModel saying(String... replies) {
    AtomicInteger next = new AtomicInteger();
    return new ScriptedModel(
        chunk -> complete(replies[Math.min(next.getAndIncrement(), replies.length - 1)]));
  }

  public static Reply complete(String text) {
    return new Reply(Reply.Ending.COMPLETE, text, new Usage(1, 10, 5, 1));
  }

  public List<Question> asked() {
    return asked;
  }

  @Override
  public ModelIdentity identity() {
    return new ModelIdentity("scripted", "test", "");
  }

  @Override
  public Reply ask(Question question) {
    asked.add(question);
    List<String> users =
        question.messages().stream()
            .filter(
                message ->
                    message.role().equals("user")
                        && !message.content().startsWith("That will not do"))
            .map(Question.Message::content)
            .toList();
    return script.apply(users.get(users.size() - 1));
  }
}
