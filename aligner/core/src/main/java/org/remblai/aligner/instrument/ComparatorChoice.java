package org.remblai.aligner.instrument;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.CellComparison;
import org.remblai.aligner.comparator.Comparison;
import org.remblai.aligner.comparator.DateComparison;
import org.remblai.aligner.comparator.Jaccard;
import org.remblai.aligner.comparator.MeaningComparison;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.comparator.NumberComparison;
import org.remblai.aligner.comparator.TextComparison;
import org.remblai.aligner.comparator.Tolerance;
import org.remblai.aligner.meaning.EmbeddingModel;
import org.remblai.aligner.statement.Inclusion;
import org.remblai.common.task.Settings;
import org.remblai.common.value.Amount;
import org.remblai.common.value.Day;
import org.remblai.common.value.Notation;

/**
 * A comparator with the settings that are its own.
 *
 * @param inclusion null under any other comparator
 * @param model null under any comparator but {@code meaning}
 */
record ComparatorChoice(
    ComparatorName with,
    boolean ignoreScalars,
    boolean keepRepeats,
    Tolerance tolerance,
    Amount.@Nullable Mark decimal,
    Day.@Nullable Order order,
    @Nullable Inclusion inclusion,
    @Nullable EmbeddingModel model) {

  private enum ScalarsAs {
    SINGLETON,
    IGNORE
  }

  private enum Repeats {
    DROP,
    KEEP
  }

  /** The keys that belong to one comparator, and so imply it. */
  static final Map<String, ComparatorName> OWNER_OF_KEY =
      new TreeMap<>(
          Map.of(
              "scalars",
              ComparatorName.JACCARD,
              "repeats",
              ComparatorName.JACCARD,
              "tolerance",
              ComparatorName.NUMBER,
              "decimal",
              ComparatorName.NUMBER,
              "order",
              ComparatorName.DATE,
              "model",
              ComparatorName.MEANING,
              "header-words",
              ComparatorName.INCLUSION,
              "coverage",
              ComparatorName.INCLUSION,
              "classes",
              ComparatorName.INCLUSION));

  static ComparatorChoice of(ComparatorName with) {
    Inclusion inclusion = with == ComparatorName.INCLUSION ? Inclusion.DEFAULT : null;
    EmbeddingModel model = with == ComparatorName.MEANING ? EmbeddingModel.BUILT_IN : null;
    return new ComparatorChoice(with, false, false, Tolerance.NONE, null, null, inclusion, model);
  }

  /** The comparator that suits some true values. A list keeps its repeats unless a task says no. */
  static ComparatorChoice suiting(Survey values) {
    ComparatorName with = values.comparator();
    return new ComparatorChoice(
        with, false, with == ComparatorName.JACCARD, Tolerance.NONE, null, null, null, null);
  }

  /** Null if the rule neither names a comparator nor implies one. */
  static @Nullable ComparatorChoice read(Settings rule) {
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
    if (with == null) {
      return null;
    }
    return new ComparatorChoice(
        with,
        rule.get("scalars").choice(ScalarsAs.SINGLETON) == ScalarsAs.IGNORE,
        rule.get("repeats").choice(Repeats.DROP) == Repeats.KEEP,
        Tolerance.read(rule.get("tolerance")),
        Notation.read(rule).decimal(),
        Notation.read(rule).order(),
        with == ComparatorName.INCLUSION ? Inclusion.read(rule) : null,
        with == ComparatorName.MEANING ? EmbeddingModel.read(rule.get("model")) : null);
  }

  /** Whether the truth may have more to tell. */
  boolean open() {
    return (with == ComparatorName.NUMBER && decimal == null)
        || (with == ComparatorName.DATE && order == null);
  }

  /** With the decimal mark or the order of dates that the true values show, if none is given. */
  ComparatorChoice settledBy(Survey values) {
    return new ComparatorChoice(
        with,
        ignoreScalars,
        keepRepeats,
        tolerance,
        decimal == null && with == ComparatorName.NUMBER ? values.decimalMark() : decimal,
        order == null && with == ComparatorName.DATE ? values.dateOrder() : order,
        inclusion,
        model);
  }

  Comparison comparison(String field, Normalising normalising) {
    return switch (with) {
      // Inclusion has a scorer of its own; where statements are paired, as in a vote, they are
      // equal or not.
      case EXACT, INCLUSION -> TextComparison.exact(normalising);
      case LEVENSHTEIN -> TextComparison.levenshtein(normalising);
      case RATCLIFF -> TextComparison.ratcliff(normalising);
      case JARO_WINKLER -> TextComparison.jaroWinkler(normalising);
      case TOKEN_SET -> TextComparison.tokenSet(normalising);
      case MEANING -> new MeaningComparison(normalising, requireNonNull(model));
      case JACCARD -> new Jaccard(normalising, ignoreScalars, keepRepeats);
      case NUMBER -> new NumberComparison(normalising, tolerance, decimal);
      case DATE -> new DateComparison(field, normalising, order);
      case CELL ->
          new CellComparison(
              new NumberComparison(normalising, tolerance, decimal),
              TextComparison.levenshtein(normalising));
    };
  }

  void writeSettings(ObjectNode json) {
    if (with == ComparatorName.JACCARD) {
      json.put(
          "scalars", Settings.spelling(ignoreScalars ? ScalarsAs.IGNORE : ScalarsAs.SINGLETON));
    }
    if (keepRepeats) {
      json.put("repeats", Settings.spelling(Repeats.KEEP));
    }
    if (with == ComparatorName.NUMBER) {
      BigDecimal size = Instrument.decimal(tolerance.size().doubleValue());
      json.set(
          "tolerance",
          tolerance.relative() ? json.textNode(size.toPlainString() + "%") : json.numberNode(size));
    }
    if (decimal != null) {
      json.put("decimal", Settings.spelling(decimal));
    }
    if (order != null) {
      json.put("order", Settings.spelling(order));
    }
    if (model != null) {
      json.put("model", model.toString());
    }
    if (inclusion != null) {
      json.put("header-words", inclusion.headerWords())
          .put("coverage", Instrument.decimal(inclusion.coverage()));
      inclusion.classes().forEach(name -> json.withArrayProperty("classes").add(name));
    }
  }
}
