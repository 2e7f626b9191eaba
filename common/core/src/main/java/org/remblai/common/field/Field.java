package org.remblai.common.field;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.document.FieldPath;
import org.remblai.common.json.Json;
import org.remblai.common.passage.Passage;
import org.remblai.common.passage.Range;
import org.remblai.common.passage.Spread;
import org.remblai.common.schema.Shape;
import org.remblai.common.task.Settings;
import org.remblai.common.task.TaskPattern;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Day;
import org.remblai.common.value.Digits;
import org.remblai.common.value.Notation;
import org.remblai.common.value.Printed;

/** One scalar of a record, or list of scalars, with the task's rules for it. */
public final class Field {
  /** Where a value comes from when it is not in its own entry. */
  public enum Inheritance {
    HEADING,
    /** Its own value, and else the whole heading. */
    HEADING_IF_EMPTY,
    PAGE,
    ABOVE
  }

  /** How a value is got. */
  public enum Source {
    /** Every match of a pattern, or a table's cell, with no model call. */
    PATTERN,
    /** The model chooses among the entry's spans. */
    SPANS,
    /** The model chooses among the schema's own values, or writes freely. */
    MODEL,
    /** From a heading or the page. */
    ELSEWHERE
  }

  private final FieldPath path;
  private final Shape.Scalar type;
  private final boolean repeated;
  private final Notation notation;
  private final Source source;
  private final List<TaskPattern> patterns;
  private final @Nullable TableColumn column;
  private final boolean required;
  private final String join;
  private final boolean rewrites;
  private final Function<String, String> rewriting;
  private final @Nullable Inheritance inheritance;
  private final @Nullable TaskPattern ditto;
  private final @Nullable TaskPattern fixedWhen;
  private final JsonNode fixedValue;

  /** It is {@code repeated} when there is a list anywhere on its path. */
  Field(FieldPath path, Shape.Scalar type, boolean repeated, Settings rules, Notation notation) {
    rules.allow(
        "pattern",
        "spans",
        "written",
        "required",
        "join",
        "rewrite",
        "vocabulary",
        "inherit",
        "ditto",
        "fixed",
        "column");
    this.path = path;
    this.type = type;
    this.notation = notation;
    this.repeated = repeated;
    Settings inherit = rules.get("inherit");
    inheritance = inherit.present() ? inherit.choice(Inheritance.class) : null;
    source = source(rules, type, inheritance);
    patterns = TaskPattern.list(rules.get(rules.get("pattern").present() ? "pattern" : "spans"));
    column = rules.get("column").present() ? new TableColumn(rules.get("column")) : null;
    if (column != null && (source == Source.MODEL || source == Source.ELSEWHERE)) {
      throw rules
          .get("column")
          .complaint("takes the value from a cell; remove written, or inherit");
    }
    required = rules.get("required").flag(false);
    if (rules.get("vocabulary").present() && type.kind() != Shape.Kind.STRING) {
      throw rules.get("vocabulary").complaint("is for a field of text; remove it");
    }
    join = rules.get("join").text(" ");
    rewrites = !rules.get("rewrite").items().isEmpty() || rules.get("vocabulary").present();
    rewriting =
        rules.get("rewrite").items().stream()
            .map(
                rule ->
                    new TaskPattern(rule.allow("match", "with").get("match"))
                        .replacing(rule.get("with")))
            .reduce(Function.identity(), Function::andThen);
    ditto = TaskPattern.optional(rules.get("ditto"));
    if (ditto != null && inheritance != Inheritance.ABOVE) {
      throw rules.get("ditto").complaint("has no use here; add inherit: above");
    }
    if (inheritance == Inheritance.PAGE && patterns.isEmpty()) {
      throw inherit.complaint("does not say what to take from the page; add a pattern");
    }
    Settings fixed = rules.get("fixed").allow("when", "value");
    fixedWhen = fixed.present() ? new TaskPattern(fixed.get("when")) : null;
    fixedValue = fixed.get("value").json();
    if (fixed.present() && fixedValue.isMissingNode()) {
      throw fixed.get("value").complaint("is missing; add it");
    }
  }

  public FieldPath path() {
    return path;
  }

  public Shape.Scalar type() {
    return type;
  }

  public boolean repeated() {
    return repeated;
  }

  public Source source() {
    return source;
  }

  /** Whether an entry without it is no record. The model may then not leave it empty. */
  public boolean required() {
    return required;
  }

  public @Nullable Inheritance inheritance() {
    return inheritance;
  }

  /** Whether its spans are of its own kind: numbers, dates, or what the task's patterns match. */
  public boolean typed() {
    return !patterns.isEmpty() || type.kind() != Shape.Kind.STRING || type.date();
  }

  /** Whether the task, and not the page, gives this value. */
  public boolean isConstant(JsonNode value) {
    return isFixed(value) || type.choices().contains(value);
  }

  /** The spans of a passage that could be its value, the likeliest first. */
  public List<PrintedValue> spans(Passage passage) {
    return column == null
        ? spansWithin(passage)
        : column.cells(passage).stream().flatMap(cell -> spansWithin(cell).stream()).toList();
  }

  /** What to tell the user if the page has tables, and its column is in none of them. */
  public Optional<String> missingColumn(Spread spread) {
    return column == null ? Optional.empty() : column.complaint(spread);
  }

  private List<PrintedValue> spansWithin(Passage passage) {
    List<List<Range>> found = new ArrayList<>();
    for (TaskPattern pattern : patterns) {
      pattern.findAll(passage.text()).forEach(match -> found.add(groups(match)));
    }
    if (patterns.isEmpty()) {
      boolean whole = (source == Source.ELSEWHERE || column != null) && !typed();
      (whole ? List.of(passage.all()) : ofItsKind(passage))
          .forEach(range -> found.add(List.of(range)));
    }
    return found.stream()
        .map(ranges -> value(passage, ranges))
        .flatMap(Optional::stream)
        .distinct()
        .toList();
  }

  /** The value that these ranges of a passage make, unless they are blank or of another type. */
  public Optional<PrintedValue> value(Passage passage, List<Range> ranges) {
    List<Range> parts = new ArrayList<>();
    StringJoiner joined = new StringJoiner(join);
    for (Range range : ranges) {
      Range part = Spans.trimmed(passage.text(), range);
      if (part.length() > 0) {
        parts.add(passage.inSpread(part));
        joined.add(
            type.kind() == Shape.Kind.STRING
                ? part.of(passage.text()).replace('\n', ' ')
                : passage.part(part).withGaps());
      }
    }
    String text = joined.toString();
    boolean asText = type.kind() == Shape.Kind.STRING || (ditto != null && ditto.matches(text));
    JsonNode printed =
        asText ? JsonNodeFactory.instance.textNode(text) : number(rewriting.apply(text));
    return parts.isEmpty() || printed == null
        ? Optional.empty()
        : Optional.of(PrintedValue.copied(printed, List.copyOf(parts)));
  }

  /**
   * A range that a model marked. For a number it takes in the sign and the decimals that the page
   * prints with those digits.
   */
  public Range completed(Passage passage, Range marked) {
    String text = passage.text();
    List<Range> digits = Digits.runs(marked.of(text));
    if (type.kind() == Shape.Kind.STRING || digits.isEmpty()) {
      return marked;
    }
    int line = text.lastIndexOf('\n', marked.from()) + 1;
    int lineEnd = text.indexOf('\n', marked.to());
    int shift = marked.from() - line;
    Range core =
        new Range(shift + digits.get(0).from(), shift + digits.get(digits.size() - 1).to());
    return ofItsKind(passage.part(new Range(line, lineEnd < 0 ? text.length() : lineEnd))).stream()
        .filter(span -> span.contains(core))
        .min(Comparator.comparingInt(Range::length))
        .map(
            span ->
                new Range(
                    Math.min(marked.from(), line + span.from()),
                    Math.max(marked.to(), line + span.to())))
        .orElse(marked);
  }

  /** What stands between the spans of a value that has several. */
  public String join() {
    return join;
  }

  public boolean rewrites() {
    return rewrites;
  }

  public boolean isFixed(JsonNode value) {
    return value.equals(fixedValue);
  }

  /** A value that the schema allows: where it lists choices, one of them, whatever its case. */
  public Optional<PrintedValue> chosen(PrintedValue value) {
    if (type.choices().isEmpty() || isDitto(value) || type.choices().contains(rewritten(value))) {
      return Optional.of(value);
    }
    return type.choices().stream()
        .filter(choice -> choice.asText().equalsIgnoreCase(value.printed().asText()))
        .findFirst()
        .map(choice -> PrintedValue.copied(choice, value.ranges()));
  }

  /** The value after the task's rules. A date becomes an ISO day, unless its order is in doubt. */
  public JsonNode rewritten(PrintedValue value) {
    if (!value.printed().isTextual()) {
      return value.printed();
    }
    String text = rewriting.apply(value.printed().asText());
    return JsonNodeFactory.instance.textNode(
        Optional.ofNullable(type.date() ? Day.first(text) : null)
            .flatMap(day -> day.settled(notation.order()))
            .map(LocalDate::toString)
            .orElse(text));
  }

  public boolean inheritsHeading() {
    return inheritance == Inheritance.HEADING || inheritance == Inheritance.HEADING_IF_EMPTY;
  }

  /** What a heading gives it. Where it may have a value of its own, its patterns are for that. */
  public List<PrintedValue> inHeading(Passage heading) {
    return inheritance == Inheritance.HEADING
        ? spans(heading)
        : value(heading, List.of(heading.all())).stream().toList();
  }

  /** Whether it takes the value above when it is empty, and not only after a ditto mark. */
  public boolean inheritsWhenEmpty() {
    return inheritance == Inheritance.ABOVE && ditto == null;
  }

  public boolean isDitto(PrintedValue value) {
    return ditto != null && ditto.matches(value.printed().asText());
  }

  /** The value that the task fixes for an entry of this kind. */
  public Optional<JsonNode> fixed(Passage entry) {
    return fixedWhen == null || fixedWhen.findAll(entry.text()).isEmpty()
        ? Optional.empty()
        : Optional.of(fixedValue);
  }

  /** In a list of whole numbers, such as pages, commas and dashes only part them. */
  private List<Range> ofItsKind(Passage passage) {
    return switch (type.kind()) {
      case STRING -> type.date() ? Spans.ofDays(passage.text()) : Spans.ofText(passage.text());
      case INTEGER -> repeated ? Digits.runs(passage.text()) : Spans.ofIntegers(passage.withGaps());
      case NUMBER, BOOLEAN -> Spans.ofAmounts(passage.withGaps());
    };
  }

  /** The amount that a text is, or else the first in it. */
  private @Nullable JsonNode number(String text) {
    Amount amount =
        Optional.ofNullable(text.indexOf('\t') < 0 ? Amount.of(text) : null)
            .or(() -> Amount.findAll(text).stream().map(Printed::value).findFirst())
            .orElse(null);
    if (amount == null || type.kind() == Shape.Kind.BOOLEAN) {
      return null;
    }
    JsonNode number = amount.readWith(notation.decimal()).toJson();
    if (type.kind() == Shape.Kind.NUMBER || number.isIntegralNumber()) {
      return number;
    }
    return number.canConvertToExactIntegral()
        ? Json.read(Json.bytes(number.bigIntegerValue()), JsonNode.class)
        : null;
  }

  /** The groups that took part in a match, or all of it when the pattern has none. */
  private static List<Range> groups(MatchResult match) {
    return IntStream.rangeClosed(Math.min(1, match.groupCount()), match.groupCount())
        .filter(group -> match.start(group) >= 0)
        .mapToObj(group -> new Range(match.start(group), match.end(group)))
        .toList();
  }

  private static Source source(
      Settings rules, Shape.Scalar type, @Nullable Inheritance inheritance) {
    boolean pattern = rules.get("pattern").present();
    boolean spans = rules.get("spans").present();
    boolean written = rules.get("written").flag(false);
    if (Stream.of(pattern, spans, written).filter(given -> given).count() > 1) {
      throw rules.complaint("has more than one of pattern, spans and written; keep one");
    }
    if (inheritance == Inheritance.HEADING || inheritance == Inheritance.PAGE) {
      return Source.ELSEWHERE;
    }
    if (pattern || (rules.get("column").present() && !spans && !written)) {
      return Source.PATTERN;
    }
    return written || (!spans && !type.choices().isEmpty()) ? Source.MODEL : Source.SPANS;
  }
}
