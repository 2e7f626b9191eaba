package org.remblai.extractor.tagger;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.field.Field;
import org.remblai.common.field.PrintedValue;
import org.remblai.common.passage.Range;
import org.remblai.common.value.Day;
import org.remblai.common.value.Printed;
import org.remblai.extractor.tagger.rule.ClassChoice;
import org.remblai.extractor.tagger.rule.DayOrder;
import org.remblai.extractor.tagger.rule.Lexicon;
import org.remblai.extractor.tagger.rule.Origin;
import org.remblai.extractor.tagger.token.Tokens;

/** Reads the value that some marked tokens stand for: an amount, a day, a known text, or itself. */
final class ValueReader {
  /**
   * A value, with what speaks for it.
   *
   * @param run its first tokens; for a class, those that it was chosen by
   * @param unseen as {@link TaggedPage#unseen} gives it
   * @param known whether the truth that was learnt had this value
   */
  record Read(
      int slot, PrintedValue value, Range run, double probability, double unseen, boolean known) {
    Read inheritedAt(int position) {
      return new Read(slot, value.inheritedAt(position), run, probability, unseen, known);
    }
  }

  private final Tagger tagger;
  private final TaggedFields fields;
  private final TaggedPage page;
  private final Tokens tokens;

  ValueReader(Tagger tagger, TaggedFields fields, TaggedPage page) {
    this.tagger = tagger;
    this.fields = fields;
    this.page = page;
    tokens = page.tokens();
  }

  /** Empty when the tokens are no value of the field's type. */
  Optional<Read> read(TaggedValue mark) {
    DayOrder order = tagger.rules().days().get(fields.name(mark.slot()));
    if (order != null) {
      return dayUnder(mark).map(day -> read(mark, day, order));
    }
    Field field = fields.field(mark.slot());
    Optional<Lexicon> lexicon = lexicon(mark.slot());
    return printed(mark)
        .map(
            value ->
                lexicon.isEmpty() || !value.printed().isTextual()
                    ? value
                    : PrintedValue.copied(
                        TextNode.valueOf(lexicon.get().mend(value.printed().asText())),
                        value.ranges()))
        .flatMap(field::chosen)
        .map(
            value ->
                new Read(
                    mark.slot(),
                    value,
                    mark.runs().get(0),
                    mark.probability(),
                    page.unseen(mark),
                    lexicon.filter(known -> known.has(value.printed().asText())).isPresent()));
  }

  /** The likeliest value of each field that the page holds once. */
  List<Read> singles() {
    List<Read> singles = new ArrayList<>();
    for (int slot = 0; slot < fields.size(); slot++) {
      if (fields.isSingle(slot)) {
        page.likeliest(slot, this::meaning).flatMap(this::read).ifPresent(singles::add);
      }
    }
    return singles;
  }

  /** The class of some tokens, unless it is the lack of one. */
  Optional<Read> choose(int slot, Range run) {
    String name = fields.name(slot);
    ClassChoice choice = tagger.rules().choices().get(name);
    if (choice == null || tagger.rules().origins().get(name) != Origin.CLASS || run.length() == 0) {
      return Optional.empty();
    }
    return Optional.of(choice.choose(tokens, run))
        .filter(chosen -> !chosen.value().isNull())
        .map(
            chosen ->
                new Read(
                    slot,
                    PrintedValue.uncopied(chosen.value(), tokens.position(run.from())),
                    run,
                    chosen.probability(),
                    0,
                    true));
  }

  private Optional<?> meaning(TaggedValue mark) {
    if (tagger.rules().days().containsKey(fields.name(mark.slot()))) {
      return dayUnder(mark).map(day -> day.value().readings());
    }
    return read(mark)
        .map(read -> read.value().printed())
        .map(value -> value.isNumber() ? value.decimalValue().stripTrailingZeros() : value);
  }

  private Read read(TaggedValue mark, Printed<Day> day, DayOrder order) {
    ClassChoice.Chosen iso = order.read(tokens, day.value());
    return new Read(
        mark.slot(),
        PrintedValue.copied(iso.value(), List.of(tokens.passage().inSpread(day.range()))),
        mark.runs().get(0),
        mark.probability() * iso.probability(),
        0,
        false);
  }

  private Optional<Printed<Day>> dayUnder(TaggedValue mark) {
    Range marked = tokens.characters(mark.runs().get(0));
    return tokens.days().stream().filter(day -> day.range().overlaps(marked)).findFirst();
  }

  private Optional<PrintedValue> printed(TaggedValue mark) {
    Field field = fields.field(mark.slot());
    List<Range> cells = tokens.cellRanges(mark.runs());
    return field
        .value(
            tokens.passage(),
            mark.runs().stream()
                .map(run -> field.completed(tokens.passage(), tokens.characters(run)))
                .toList())
        .map(value -> cells.size() > 1 ? PrintedValue.copied(value.printed(), cells) : value);
  }

  private Optional<Lexicon> lexicon(int slot) {
    String name = fields.name(slot);
    if (!fields.mended(slot)) {
      return tagger.rules().mended().containsKey(name) && fields.mayMendOthers()
          ? tagger.lexicon(name)
          : Optional.empty();
    }
    if (tagger.lexicon(name).isEmpty()) {
      throw new BadInputException(
          "the tagger holds no values to mend " + name + " from; train it with this task");
    }
    return tagger.lexicon(name);
  }
}
