package org.remblai.aligner.instrument;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.Jaccard;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.record.Matching;
import org.remblai.aligner.record.ScalarOrList;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;

/**
 * What a task says of one field, or what was settled for it.
 *
 * @param comparator null while it is not inferred, and for a nested list
 * @param list whether it is a nested list of records, whose fields have rules of their own
 * @param normalise null where the task is silent
 * @param floor the quality under which it earns 0
 * @param skipEmpty whether it earns nothing by being empty on both sides, whatever others do
 */
record FieldRule(
    @Nullable ComparatorChoice comparator,
    boolean list,
    double weight,
    @Nullable Normalising normalise,
    double floor,
    boolean skipEmpty) {

  static final FieldRule UNSAID = new FieldRule(null, false, 1, null, 0, false);

  private enum Empty {
    SKIP
  }

  static FieldRule read(Settings rule) {
    if (rule.json().isTextual()) {
      return UNSAID.comparedBy(ComparatorChoice.of(rule.choice(ComparatorName.class)));
    }
    rule.allow(
        Stream.concat(
                Stream.of("with", "normalise", "weight", "floor", "empty", "list"),
                ComparatorChoice.OWNER_OF_KEY.keySet().stream())
            .toArray(String[]::new));
    ComparatorChoice comparator = ComparatorChoice.read(rule);
    boolean list = rule.get("list").flag(false);
    if (list && comparator != null) {
      throw rule.get("list").complaint("takes no comparator; give one to each of its fields");
    }
    Settings steps = rule.get("normalise");
    return new FieldRule(
        comparator,
        list,
        rule.get("weight").number(0, 1000, 1),
        steps.present()
            ? new Normalising(
                steps.items().stream().map(s -> s.choice(Normalising.Step.class)).toList())
            : null,
        rule.get("floor").number(0, 1, 0),
        rule.get("empty").present() && rule.get("empty").choice(Empty.class) == Empty.SKIP);
  }

  @Nullable ComparatorName with() {
    return comparator == null ? null : comparator.with();
  }

  Normalising normalising() {
    return Objects.requireNonNullElse(normalise, Normalising.DEFAULT);
  }

  /** Whether the truth may have more to tell. */
  boolean open() {
    return comparator == null || comparator.open();
  }

  FieldRule comparedBy(ComparatorChoice chosen) {
    return new FieldRule(chosen, false, weight, normalise, floor, skipEmpty);
  }

  /** This rule, with a more general one's comparator, normalising and floor where it has none. */
  FieldRule orElse(FieldRule general) {
    return new FieldRule(
        comparator == null ? general.comparator : comparator,
        list,
        weight,
        normalise == null ? general.normalise : normalise,
        floor == 0 ? general.floor : floor,
        skipEmpty || general.skipEmpty);
  }

  FieldRule skippingEmpty() {
    return new FieldRule(comparator, list, weight, normalise, floor, true);
  }

  /** The rule that the fields of a nested list inherit. */
  FieldRule unweighted() {
    return new FieldRule(null, false, 1, normalise, 0, false);
  }

  FieldRule asList() {
    return new FieldRule(null, true, weight, normalise, floor, skipEmpty);
  }

  Comparison comparison(String name, Matching matching, double threshold) {
    Comparison comparison = requireNonNull(comparator).comparison(name, normalising());
    return comparison instanceof Jaccard
        ? comparison
        : new ScalarOrList(name, comparison, matching, threshold);
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object();
    if (comparator == null) {
      json.put("list", true).put("weight", Instrument.decimal(weight));
    } else {
      json.put("with", Settings.spelling(comparator.with()));
      ArrayNode steps = json.putArray("normalise");
      normalising().steps().forEach(step -> steps.add(Settings.spelling(step)));
      comparator.writeSettings(json.put("weight", Instrument.decimal(weight)));
    }
    if (floor > 0) {
      json.put("floor", Instrument.decimal(floor));
    }
    return skipEmpty ? json.put("empty", Settings.spelling(Empty.SKIP)) : json;
  }
}
