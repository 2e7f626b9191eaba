package org.remblai.cli.score;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.cli.terminal.Table;
import org.remblai.cli.terminal.Words;
import org.remblai.common.digest.SetDigest;
import org.remblai.common.digest.Sha256;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Estimate;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.scope.PageCounts;
import org.remblai.common.scope.Provenance;
import org.remblai.common.scope.Scope;
import org.remblai.common.signal.SignalKind;

/** Prints a measurement with its scope, for people or as JSON. */
public final class Report {
  private static final int DIGEST_SHOWN = 12;

  private Report() {}

  public static void print(PrintWriter out, Scope scope, Figures figures, boolean json) {
    if (json) {
      out.println(json(scope, figures).toPrettyString());
      return;
    }
    Map<String, Measure> scored = new LinkedHashMap<>();
    Map<String, Measure> signs = new LinkedHashMap<>();
    figures
        .metrics()
        .forEach((key, measure) -> (Metric.needsTruth(key) ? scored : signs).put(key, measure));
    if (scored.isEmpty()) {
      out.println("No page has truth to measure on, so accuracy is not measured.");
    } else {
      printMetrics(out, "metric", scored);
      printMeanings(out, scope, scored);
    }
    Optional.ofNullable(scope.truth())
        .map(Scope.Truth::provenance)
        .flatMap(Provenance::outdated)
        .ifPresent(
            clause -> out.println("Warning: " + clause + ", so these figures may be wrong."));
    if (!signs.isEmpty()) {
      out.println();
      printMetrics(out, "without truth", signs);
      out.println("These warn of invented or overlooked values; they are not accuracy.");
    }
    if (scope.instrument() != null && !figures.fields().isEmpty()) {
      out.println();
      printFields(out, figures.fields(), scope.instrument().path("fields"));
    }
    figures.caveats().forEach(caveat -> out.println(Words.printable(caveat)));
    if (!figures.blame().isEmpty()) {
      out.println();
      BlameTable.print(out, figures.blame());
    }
    out.println();
    printScope(out, scope);
  }

  /** What {@code --json} prints, for a command that has more to add. */
  public static ObjectNode json(Scope scope, Figures figures) {
    ObjectNode json = Json.object();
    json.set("scope", Json.tree(scope));
    return json.setAll((ObjectNode) Json.tree(figures));
  }

  /** The estimate for all pages, under its own name. */
  public static void printEstimate(PrintWriter out, Estimate estimate) {
    Estimate.Estimated figure = estimate.softF1();
    out.println();
    new Table()
        .row("estimate for all " + Words.count(estimate.pages(), "page"), "value", "95% interval")
        .row("soft_f1", figure(figure.value()), interval(figure.interval(), figure.noInterval()))
        .print(out);
    out.printf(
        "An estimate, not a measurement: from the truth of %s, and %s.%n",
        Words.count(estimate.pagesWithTruth(), "page"),
        estimate.signals().isEmpty()
            ? "no signal, as these pages do not show that any helps"
            : estimate.signals().stream()
                .map(SignalKind::toString)
                .collect(Collectors.joining(", ", "these signals of all: ", "")));
  }

  /** A figure to four decimals; a dash for none. */
  public static String figure(@Nullable Double value) {
    return value == null ? "-" : String.format(Locale.ROOT, "%.4f", value);
  }

  static String interval(@Nullable Interval interval, @Nullable String whyNone) {
    return interval == null
        ? "none: " + whyNone
        : figure(interval.low()) + " to " + figure(interval.high());
  }

  private static void printMeanings(PrintWriter out, Scope scope, Map<String, Measure> metrics) {
    if (metrics.containsKey(Metric.RECALL_INCLUSION.key())) {
      out.println(
          "Quote the first row with its tolerances. It holds for this truth, and proves no list complete.");
    } else if (metrics.containsKey(Metric.EXACT_RECORDS.key())) {
      out.println(
          "Quote the first two rows. soft_f1 is how much is right, where a record that is partly right earns partly.");
      out.println(
          "exact_records is the share of records that are wholly right. Both fall with missed and invented records.");
    } else {
      out.println(
          "Quote the first row: how much is right, where a record that is partly right earns partly.");
    }
    scope
        .population()
        .ifPresent(
            size ->
                out.println(
                    "Intervals are for the collection's "
                        + size
                        + " pages, and allow for the part that has truth."));
  }

  private static void printMetrics(PrintWriter out, String heading, Map<String, Measure> metrics) {
    Table table = new Table().row(heading, "value", "numerator / denominator", "95% interval");
    metrics.forEach(
        (key, measure) ->
            table.row(
                key,
                figure(measure.value()),
                amount(measure.numerator()) + " / " + amount(measure.denominator()),
                interval(measure.interval(), measure.noInterval())));
    table.print(out);
  }

  private static void printFields(
      PrintWriter out, Map<String, Map<String, Measure>> fields, JsonNode rules) {
    List<String> keys = Metric.OF_FIELDS.stream().map(Metric::key).toList();
    Table table =
        new Table()
            .row(
                Stream.of(List.of("field"), keys, List.of("compared with"))
                    .flatMap(List::stream)
                    .toArray());
    fields.forEach(
        (name, measures) -> {
          List<String> row = new ArrayList<>(List.of(name));
          keys.forEach(
              key -> row.add(figure(measures.containsKey(key) ? measures.get(key).value() : null)));
          row.add(rule(rules.path(name)));
          table.row(row.toArray());
        });
    table.print(out);
    out.println(
        "exact is the share of values that are wholly right, and cer the edits needed for each true character.");
  }

  private static String rule(JsonNode rule) {
    List<String> words = new ArrayList<>();
    rule.path("normalise").forEach(step -> words.add(step.asText()));
    for (String key :
        List.of(
            "scalars",
            "repeats",
            "floor",
            "empty",
            "tolerance",
            "decimal",
            "order",
            "header-words",
            "coverage",
            "classes")) {
      if (rule.has(key)) {
        words.add(key + " " + words(rule.get(key)));
      }
    }
    if (rule.path("weight").asDouble(1) != 1) {
      words.add("weight " + rule.get("weight"));
    }
    String with = rule.path("with").asText("nested list");
    return words.isEmpty() ? with : with + " (" + String.join(", ", words) + ")";
  }

  private static void printScope(PrintWriter out, Scope scope) {
    Scope.Corpus corpus = scope.corpus();
    Table table =
        new Table()
            .row("task", scope.task())
            .row(
                "corpus",
                corpus.collection() + " " + brief(corpus.digest()) + ": " + pages(corpus.pages()))
            .row("truth", truth(scope.truth()))
            .row("instrument", instrument(scope.instrument()))
            .row("system", system(scope.system()))
            .row("purpose", scope.purpose());
    corpus.ocr().forEach(engine -> table.row("ocr", Words.printable(engine.toString())));
    if (scope.estimate() != null) {
      table.row("estimate", scope.estimate());
    }
    table.print(out);
  }

  private static String pages(PageCounts pages) {
    StringBuilder text =
        new StringBuilder(pages.scored() + (pages.scored() == 1 ? " page" : " pages") + " scored");
    BiConsumer<Long, String> state =
        (count, words) -> text.append(count == 0 ? "" : ", " + count + " " + words);
    state.accept(pages.failed(), "failed or with no prediction");
    state.accept(pages.withoutTruth(), "without truth");
    state.accept(pages.learnt(), "left out as they are for learning");
    state.accept(pages.waiting(), "waiting");
    state.accept(pages.truthOutside(), "with truth outside the run");
    return text.toString();
  }

  private static String truth(Scope.@Nullable Truth truth) {
    if (truth == null) {
      return "none";
    }
    return (truth.version() == null ? "" : "version " + truth.version() + " ")
        + brief(truth.digest())
        + (truth.note() == null ? "" : ": " + truth.note());
  }

  private static String instrument(@Nullable JsonNode instrument) {
    if (instrument == null) {
      return "none yet";
    }
    for (JsonNode rule : instrument.path("fields")) {
      if (rule.has("coverage")) {
        return "version %s, records %s, %s"
            .formatted(instrument.get("version"), instrument.path("records").asText(), rule(rule));
      }
    }
    return Stream.of("version", "records", "matching", "threshold", "empty")
        .map(key -> key + " " + instrument.path(key).asText())
        .collect(Collectors.joining(", "));
  }

  private static String system(Scope.MeasuredSystem system) {
    if (system.imported() != null) {
      return system.name() + ", imported " + brief(system.imported());
    }
    return Stream.concat(
            Stream.of(system.name()),
            Stream.concat(
                Stream.ofNullable(system.method()).map(Report::method),
                system.models().stream().map(Report::words)))
        .collect(Collectors.joining("; "));
  }

  /** A panel's whole method would fill a screen, so its digest stands for it. */
  private static String method(JsonNode method) {
    List<String> voters =
        method.at("/panel/voters").propertyStream().map(Map.Entry::getKey).toList();
    return voters.isEmpty()
        ? words(method)
        : "voters %s; method #%s"
            .formatted(String.join(", ", voters), Sha256.ofJson(method).substring(0, DIGEST_SHOWN));
  }

  /** A JSON value on one line, with its digests cut short. */
  private static String words(JsonNode node) {
    if (!node.isObject()) {
      return node.isArray()
          ? node.toString()
          : node.asText().replaceAll("([0-9a-f]{" + DIGEST_SHOWN + "})[0-9a-f]{52}", "$1");
    }
    return node.properties().stream()
        .filter(member -> !member.getValue().isNull())
        .map(
            member ->
                member.getValue().isObject()
                    ? words(member.getValue())
                    : member.getKey() + " " + words(member.getValue()))
        .filter(words -> !words.isEmpty())
        .collect(Collectors.joining(", "));
  }

  private static String brief(SetDigest digest) {
    return "#" + digest.toString().substring(0, DIGEST_SHOWN);
  }

  private static String amount(double amount) {
    return amount == Math.rint(amount) ? Long.toString((long) amount) : figure(amount);
  }
}
