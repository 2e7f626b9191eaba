package org.remblai.register.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Blame;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.Owner;
import org.remblai.common.scope.Provenance;
import org.remblai.common.scope.Scope;

/** Figures with their scope, arranged for reading. */
public record Summary(Scope scope, Figures figures, boolean outside) {

  /**
   * One compared field.
   *
   * @param rule how it was compared
   */
  public record Field(String name, String rule, List<MetricView> figures) {}

  /** The findings that one owner answers for. */
  public record Charge(Owner owner, long count, List<Blame> kinds) {}

  /** One setting of a part of the scope. */
  public record Fact(String key, String value) {}

  /** The figure to quote; null when accuracy was not measured. */
  public @Nullable MetricView headline() {
    return accuracy().stream().findFirst().orElse(null);
  }

  /** The share of records that are wholly right, which is quoted beside the headline. */
  public @Nullable MetricView whollyRight() {
    return accuracy().stream()
        .skip(1)
        .filter(figure -> figure.key().equals(Metric.EXACT_RECORDS.key()))
        .findAny()
        .orElse(null);
  }

  /** The metrics that any field has, in their order. */
  public List<String> fieldMetrics() {
    return figures.fields().values().stream()
        .flatMap(measures -> measures.keySet().stream())
        .distinct()
        .sorted(Metric.ORDER)
        .toList();
  }

  public List<MetricView> accuracy() {
    return MetricView.of(figures.metrics(), key -> outside || Metric.needsTruth(key));
  }

  /** The figures that need no truth. */
  public List<MetricView> signs() {
    return MetricView.of(figures.metrics(), key -> !outside && !Metric.needsTruth(key));
  }

  public List<Field> fields() {
    JsonNode rules = instrumentJson().path("fields");
    return figures.fields().entrySet().stream()
        .map(
            field ->
                new Field(
                    field.getKey(),
                    rule(rules.path(field.getKey())),
                    fieldMetrics().stream()
                        .map(
                            key ->
                                new MetricView(
                                    key,
                                    field
                                        .getValue()
                                        .getOrDefault(
                                            key, Measure.none("it is not compared as text"))))
                        .toList()))
        .toList();
  }

  public List<Charge> charges() {
    return figures.blame().stream()
        .collect(Collectors.groupingBy(Blame::owner, LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(
            owner -> new Charge(owner.getKey(), count(owner.getValue().stream()), owner.getValue()))
        .toList();
  }

  public long findings() {
    return count(figures.blame().stream());
  }

  /** How many findings are about the measuring, and not about the system. */
  public long findingsOfMeasuring() {
    return count(figures.blame().stream().filter(blame -> blame.owner().measures()));
  }

  public List<String> provenance() {
    return Provenance.clauses(scope);
  }

  /** Where there is a table of fields, their comparators stand in it. */
  public List<Fact> instrument() {
    return facts("", instrumentJson()).stream()
        .filter(fact -> figures.fields().isEmpty() || !fact.key().startsWith("fields."))
        .toList();
  }

  public List<Fact> system() {
    return facts("", ((ObjectNode) Json.tree(scope.system())).without("name"));
  }

  private JsonNode instrumentJson() {
    return Objects.requireNonNullElse(scope.instrument(), Json.object());
  }

  private static long count(Stream<Blame> blame) {
    return blame.mapToLong(Blame::count).sum();
  }

  private static String rule(JsonNode rule) {
    return Stream.concat(
            Stream.of(rule.path("with").asText("nested list")),
            facts("", rule).stream()
                .filter(
                    fact ->
                        !List.of("with", "list").contains(fact.key())
                            && !fact.equals(new Fact("weight", "1")))
                .map(
                    fact ->
                        fact.key().equals("normalise")
                            ? fact.value()
                            : fact.key() + " " + fact.value()))
        .collect(Collectors.joining(" · "));
  }

  private static List<Fact> facts(String key, JsonNode value) {
    String prefix = key.isEmpty() ? "" : key + ".";
    if (value.isObject()) {
      return value
          .propertyStream()
          .flatMap(part -> facts(prefix + part.getKey(), part.getValue()).stream())
          .toList();
    }
    if (value.path(0).isObject()) {
      return IntStream.range(0, value.size())
          .boxed()
          .flatMap(i -> facts(value.size() == 1 ? key : prefix + i, value.path(i)).stream())
          .toList();
    }
    String words = Formats.brief(Formats.words(value));
    return words.isEmpty() ? List.of() : List.of(new Fact(key, words));
  }
}
