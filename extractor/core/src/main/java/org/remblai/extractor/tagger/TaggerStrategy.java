package org.remblai.extractor.tagger;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.passage.Spread;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.extractor.model.Model;
import org.remblai.extractor.prompt.PageQuestions;
import org.remblai.extractor.strategy.Strategy;
import org.remblai.score.Result;

/**
 * {@code strategy: tagger}: a tagger finds the entries and their values in one pass over the page.
 */
public final class TaggerStrategy implements Strategy {
  private final Settings source;
  private final TaggedFields slots;

  private final @Nullable Tagger tagger;

  public TaggerStrategy(Task task, ResultSchema schema) {
    source = task.extract().get("strategy");
    slots = new TaggedFields(task, schema);

    tagger = null;
  }

  private TaggerStrategy(TaggerStrategy unbound, Tagger tagger) {
    source = unbound.source;
    slots = unbound.slots;

    this.tagger = tagger;
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public JsonNode decoding() {
    return Json.object();
  }

  @Override
  public boolean needsModel() {
    return true;
  }

  /** This strategy with its model, which must be a tagger that learnt the same fields. */
  public TaggerStrategy with(Model model) {
    if (!(model instanceof Tagger given)) {
      throw source.complaint(
          "is tagger, but the model ("
              + model.identity().name()
              + ") is not one; give --model a file that `remblai train` wrote");
    }
    List<String> signatures = slots.signatures();
    List<String> fields = given.manifest().fields();
    if (!fields.containsAll(signatures) || !signatures.containsAll(fields)) {
      throw new BadInputException(
          "the tagger %s was made for another schema: only it has %s, and only the task has %s; train it with this task"
              .formatted(
                  given.identity().name(), only(fields, signatures), only(signatures, fields)));
    }
    return new TaggerStrategy(this, given);
  }

  @Override
  public Result extract(Spread spread, PageQuestions session) {
    return read(spread, session).result();
  }

  /** The same, with the evidence for each value. */
  public PageReading read(Spread spread, PageQuestions questions) {
    return new PageReading(requireNonNull(tagger), slots, spread, questions);
  }

  private static String only(List<String> these, List<String> others) {
    List<String> only = these.stream().filter(field -> !others.contains(field)).toList();
    return only.isEmpty() ? "no other field" : String.join(", ", only);
  }
}
