package org.remblai.extractor.tagger;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.remblai.common.field.Field;
import org.remblai.common.passage.Range;
import org.remblai.extractor.tagger.rule.ClassChoice;
import org.remblai.extractor.tagger.rule.LearntRules;
import org.remblai.extractor.tagger.rule.Origin;
import org.remblai.extractor.tagger.token.Tokens;

/** Gives a page's records, in their order, the fields that were learnt to come from above them. */
final class InheritedValues {
  private final LearntRules rules;
  private final TaggedFields fields;
  private final Tokens tokens;
  private final Deque<ValueReader.Read> headings;
  private final List<Integer> slots;
  private final Map<Integer, ValueReader.Read> inForce = new HashMap<>();

  InheritedValues(
      LearntRules rules, TaggedFields fields, Tokens tokens, List<ValueReader.Read> headings) {
    this.rules = rules;
    this.fields = fields;
    this.tokens = tokens;
    this.headings = new ArrayDeque<>(headings);
    slots =
        IntStream.range(0, fields.size())
            .filter(
                slot -> rules.origins().getOrDefault(fields.name(slot), Origin.CLASS).isInherited())
            .boxed()
            .toList();
  }

  /**
   * Adds to a record's own values those that it inherits.
   *
   * @return the fields that it would inherit from an earlier page
   */
  Set<Field> complete(List<ValueReader.Read> values, Range extent, int start) {
    passHeadings(start);
    Set<Field> lacking = new HashSet<>();
    for (int slot : slots) {
      Optional<ValueReader.Read> own =
          values.stream().filter(value -> value.slot() == slot).findFirst();
      if (own.isPresent() && rules.origins().get(fields.name(slot)) == Origin.ABOVE) {
        inForce.put(slot, own.get());
      } else if (own.isEmpty() && inherits(slot, extent)) {
        Optional.ofNullable(inForce.get(slot))
            .ifPresentOrElse(
                value -> values.add(value.inheritedAt(tokens.position(start))),
                () -> lacking.add(fields.field(slot)));
      }
    }
    return lacking;
  }

  /** What the page sets for the pages after it. */
  Map<String, JsonNode> atEnd() {
    passHeadings(Integer.MAX_VALUE);
    Map<String, JsonNode> last = new HashMap<>();
    inForce.forEach(
        (slot, read) -> last.put(fields.name(slot), fields.field(slot).rewritten(read.value())));
    return last;
  }

  private void passHeadings(int token) {
    while (!headings.isEmpty() && headings.peek().run().from() < token) {
      ValueReader.Read heading = headings.remove();
      inForce.put(heading.slot(), heading);
    }
  }

  private boolean inherits(int slot, Range extent) {
    ClassChoice choice = rules.choices().get(fields.name(slot));
    return choice == null || choice.choose(tokens, extent).value().asBoolean();
  }
}
