package org.remblai.aligner.instrument;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.DateComparison;
import org.remblai.aligner.comparator.Jaccard;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.comparator.NumberComparison;
import org.remblai.aligner.comparator.TextComparison;
import org.remblai.aligner.record.Matching;
import org.remblai.aligner.record.ScalarOrList;
import org.remblai.aligner.statement.Inclusion;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Day;

/**
 * What a task says of one field, or what was settled for it.
 *
 * @param with null while it is not inferred, and for a nested list
 * @param list whether it is a nested list of records, whose fields have rules of their own
 * @param inclusion null under any other comparator
 */
record FieldRule(
    @Nullable ComparatorName with,
    boolean list,
    double weight,
    Normalising normalising,
    boolean ignoreScalars,
    double tolerance,
    Amount.@Nullable Mark decimal,
    Day.@Nullable Order order,
    @Nullable Inclusion inclusion) {
  static final FieldRule UNSAID =
      new FieldRule(null, false, 1, Normalising.DEFAULT, false, 0, null, null, null);

  private enum ScalarsAs {
    SINGLETON,
    IGNORE
  }

  private static final Map<String, ComparatorName> OWNER_OF_KEY =
      new TreeMap<>(
          Map.of(
              "scalars",
              ComparatorName.JACCARD,
              "tolerance",
              ComparatorName.NUMBER,
              "decimal",
              ComparatorName.NUMBER,
              "order",
              ComparatorName.DATE,
              "header-words",
              ComparatorName.INCLUSION,
              "coverage",
              ComparatorName.INCLUSION,
              "classes",
              ComparatorName.INCLUSION));

  static FieldRule read(Settings rule) {
    if (rule.json().isTextual()) {
      return UNSAID.settled(rule.choice(ComparatorName.class), null, null);
    }
    rule.allow(
        "with",
        "normalise",
        "weight",
        "scalars",
        "tolerance",
        "decimal",
        "order",
        "list",
        "header-words",
        "coverage",
        "classes");
    ComparatorName with =
        rule.get("with").present() ? rule.get("with").choice(ComparatorName.class) : null;
    for (Map.Entry<String, ComparatorName> owned : OWNER_OF_KEY.entrySet()) {
      Settings key = rule.get(owned.getKey());
      if (key.present() && with != null && with != owned.getValue()) {
        throw key.complaint(
            "belongs to with: %s; remove it".formatted(Settings.spelling(owned.getValue())));
      }
      with = key.present() ? owned.getValue() : with;
    }
    boolean list = rule.get("list").flag(false);
    if (list && with != null) {
      throw rule.get("list").complaint("takes no comparator; give one to each of its fields");
    }
    Settings steps = rule.get("normalise");
    return new FieldRule(
        with,
        list,
        rule.get("weight").number(0, 1000, 1),
        steps.present()
            ? new Normalising(
                steps.items().stream().map(s -> s.choice(Normalising.Step.class)).toList())
            : Normalising.DEFAULT,
        rule.get("scalars").choice(ScalarsAs.SINGLETON) == ScalarsAs.IGNORE,
        rule.get("tolerance").number(0, 1e15, 0),
        rule.get("decimal").present() ? rule.get("decimal").choice(Amount.Mark.class) : null,
        rule.get("order").present() ? rule.get("order").choice(Day.Order.class) : null,
        with == ComparatorName.INCLUSION ? Inclusion.read(rule) : null);
  }

  /** Whether the truth may have more to tell. */
  boolean open() {
    return with == null
        || (with == ComparatorName.NUMBER && decimal == null)
        || (with == ComparatorName.DATE && order == null);
  }

  FieldRule settled(
      ComparatorName comparator, Amount.@Nullable Mark shownMark, Day.@Nullable Order shownOrder) {
    return new FieldRule(
        comparator,
        false,
        weight,
        normalising,
        ignoreScalars,
        tolerance,
        decimal == null && comparator == ComparatorName.NUMBER ? shownMark : decimal,
        order == null && comparator == ComparatorName.DATE ? shownOrder : order,
        inclusion == null && comparator == ComparatorName.INCLUSION
            ? Inclusion.DEFAULT
            : inclusion);
  }

  /** The rule that the fields of a nested list inherit. */
  FieldRule unweighted() {
    return new FieldRule(null, false, 1, normalising, false, 0, null, null, null);
  }

  FieldRule asList() {
    return new FieldRule(null, true, weight, normalising, false, 0, null, null, null);
  }

  Comparison comparison(String name, Matching matching, double threshold) {
    Comparison comparison =
        switch (requireNonNull(with)) {
          // Inclusion has a scorer of its own; where statements are paired, as in a vote, they are
          // equal or not.
          case EXACT, INCLUSION -> TextComparison.exact(normalising);
          case LEVENSHTEIN -> TextComparison.levenshtein(normalising);
          case RATCLIFF -> TextComparison.ratcliff(normalising);
          case JARO_WINKLER -> TextComparison.jaroWinkler(normalising);
          case TOKEN_SET -> TextComparison.tokenSet(normalising);
          case JACCARD -> new Jaccard(normalising, ignoreScalars);
          case NUMBER -> new NumberComparison(normalising, tolerance, decimal);
          case DATE -> new DateComparison(name, normalising, order);
        };
    return with == ComparatorName.JACCARD
        ? comparison
        : new ScalarOrList(name, comparison, matching, threshold);
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object();
    if (with == null) {
      return json.put("list", true).put("weight", Instrument.decimal(weight));
    }
    json.put("with", Settings.spelling(with));
    ArrayNode steps = json.putArray("normalise");
    normalising.steps().forEach(step -> steps.add(Settings.spelling(step)));
    json.put("weight", Instrument.decimal(weight));
    if (with == ComparatorName.JACCARD) {
      json.put(
          "scalars", Settings.spelling(ignoreScalars ? ScalarsAs.IGNORE : ScalarsAs.SINGLETON));
    }
    if (with == ComparatorName.NUMBER) {
      json.put("tolerance", Instrument.decimal(tolerance));
    }
    if (decimal != null) {
      json.put("decimal", Settings.spelling(decimal));
    }
    if (order != null) {
      json.put("order", Settings.spelling(order));
    }
    if (inclusion != null) {
      json.put("header-words", inclusion.headerWords())
          .put("coverage", Instrument.decimal(inclusion.coverage()));
      inclusion.classes().forEach(name -> json.withArrayProperty("classes").add(name));
    }
    return json;
  }
}
