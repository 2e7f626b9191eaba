package org.remblai.extractor.tagger;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;
import org.remblai.common.cutting.Entry;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.field.Field;
import org.remblai.common.field.PrintedValue;
import org.remblai.common.field.RecordFields;
import org.remblai.common.json.Json;
import org.remblai.common.passage.Passage;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;
import org.remblai.common.schema.ResultSchema;
import org.remblai.common.task.Settings;
import org.remblai.common.task.Task;
import org.remblai.extractor.field.Assembler;
import org.remblai.extractor.field.Claims;
import org.remblai.extractor.field.FieldValue;
import org.remblai.extractor.field.RecordDraft;
import org.remblai.extractor.model.Model;
import org.remblai.extractor.prompt.PageQuestions;
import org.remblai.extractor.strategy.PageFields;
import org.remblai.extractor.strategy.Strategy;
import org.remblai.score.Result;

/**
 * {@code strategy: tagger}: a tagger finds the entries and their values in one pass over the page.
 */
public final class TaggerStrategy implements Strategy {
  private final Settings source;
  private final TaggedFields slots;
  private final List<String> signatures;
  private final @Nullable Tagger tagger;

  public TaggerStrategy(Task task, ResultSchema schema) {
    source = task.extract().get("strategy");
    slots = new TaggedFields(task, schema);
    signatures = slots.signatures();
    tagger = null;
  }

  private TaggerStrategy(TaggerStrategy unbound, Tagger tagger) {
    source = unbound.source;
    slots = unbound.slots;
    signatures = unbound.signatures;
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
  public Strategy with(Model model) {
    if (!(model instanceof Tagger given)) {
      throw source.complaint(
          "is tagger, but the model ("
              + model.identity().name()
              + ") is not one; give --model a file that `remblai train` wrote");
    }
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
    Tokens tokens = slots.tokens(spread);
    TaggedPage marking = new TaggedPage(requireNonNull(tagger), slots, signatures, tokens);
    PageFields forms = slots.forms();
    Map<List<Range>, Double> probabilities = new HashMap<>();
    NavigableMap<Integer, Passage> headings = slots.cutter().headings(spread);
    Assembler assembler = new Assembler(forms.record(), spread);
    Map<Entry, RecordDraft> drafts = new LinkedHashMap<>();
    List<List<TaggedValue>> records = marking.records();
    for (int i = 0; i < records.size(); i++) {
      Entry entry =
          entry(
              tokens,
              records.get(i),
              i + 1 < records.size() ? records.get(i + 1).get(0).start() : tokens.own(),
              headings);
      RecordDraft draft =
          assembler.assemble(
              entry, filled(forms.record(), entry, tokens, records.get(i), probabilities));
      if (draft.isRecord()) {
        drafts.put(entry, draft);
      }
    }
    Entry page =
        new Entry(
            forms.once().fields().isEmpty() ? Passage.of("", List.of()) : spread.page(), null);
    RecordDraft once =
        new Assembler(forms.once(), spread)
            .assemble(page, filled(forms.once(), page, tokens, marking.once(), probabilities));
    Result result = forms.compose(once, drafts, session);
    Map<String, Double> confidence = new LinkedHashMap<>();
    result
        .values()
        .forEach(
            (pointer, value) -> {
              Double probability = probabilities.get(value.ranges());
              if (probability != null) {
                confidence.put(pointer, Math.round(Math.min(1, probability) * 1e4) / 1e4);
              }
            });
    return new Result(result.data(), result.values(), confidence);
  }

  /**
   * An entry runs up to the next, or to the next heading, and at least to the end of its values.
   */
  private static Entry entry(
      Tokens tokens, List<TaggedValue> marks, int next, NavigableMap<Integer, Passage> headings) {
    int start = marks.get(0).start();
    int end = start + 1;
    for (TaggedValue mark : marks) {
      end = Math.max(end, mark.runs().get(mark.runs().size() - 1).to());
    }
    while (end < next && !headings.containsKey(tokens.row(tokens.line(end)).range().from())) {
      end++;
    }
    Passage text = tokens.passage().part(tokens.characters(new Range(start, end))).flat();
    Map.Entry<Integer, Passage> heading = headings.floorEntry(text.extent().from());
    return new Entry(text, heading == null ? null : heading.getValue());
  }

  /** The marked values, and those that the task's patterns find. */
  private List<FieldValue> filled(
      RecordFields form,
      Entry entry,
      Tokens tokens,
      List<TaggedValue> marks,
      Map<List<Range>, Double> probabilities) {
    Claims claims = new Claims();
    for (TaggedValue mark : marks) {
      Field field = slots.field(mark.slot());
      field
          .value(
              tokens.passage(),
              mark.runs().stream()
                  .map(run -> field.completed(tokens.passage(), tokens.characters(run)))
                  .toList())
          .map(value -> mended(mark.slot(), value))
          .flatMap(field::chosen)
          .ifPresent(
              value -> {
                claims.add(field, value);
                probabilities.put(value.ranges(), mark.probability());
              });
    }
    for (Field field : form.fields()) {
      if (field.source() == Field.Source.PATTERN) {
        claims.addMatches(field, field.spans(entry.text()));
      }
    }
    return claims.filled();
  }

  private PrintedValue mended(int slot, PrintedValue value) {
    if (!slots.mended(slot) || !value.printed().isTextual()) {
      return value;
    }
    Lexicon lexicon =
        requireNonNull(tagger)
            .lexicon(slots.name(slot))
            .orElseThrow(
                () ->
                    new BadInputException(
                        "the tagger holds no values to mend "
                            + slots.name(slot)
                            + " from; train it with this task"));
    return PrintedValue.copied(
        TextNode.valueOf(lexicon.mend(value.printed().asText())), value.ranges());
  }

  private static String only(List<String> these, List<String> others) {
    List<String> only = these.stream().filter(field -> !others.contains(field)).toList();
    return only.isEmpty() ? "no other field" : String.join(", ", only);
  }
}
