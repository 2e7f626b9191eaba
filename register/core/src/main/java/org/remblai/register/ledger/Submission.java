package org.remblai.register.ledger;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.measure.Figures;
import org.remblai.common.measure.Fraction;
import org.remblai.common.measure.Interval;
import org.remblai.common.measure.Measure;
import org.remblai.common.measure.Metric;
import org.remblai.common.measure.Uncompared;
import org.remblai.common.scope.Purpose;
import org.remblai.common.scope.Scope;

/** Reads a measurement that another tool made, and refuses it unless its scope is whole. */
public final class Submission {
  private static final int LARGEST = 1 << 20;
  private static final int LONGEST_NAME = 200;
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{64}");
  private static final Pattern METRIC = Pattern.compile("[a-z][a-z0-9_]{0,63}");

  /** A value rounded to 0.1% may be given beside its fraction. */
  private static final double ROUNDING = 0.00051;

  private final JsonNode json;
  private final List<String> lacking = new ArrayList<>();

  private Submission(JsonNode json) {
    this.json = json;
  }

  /**
   * Takes what {@code remblai score --json} prints, with an optional {@code tool} and {@code date}.
   */
  public static NewMeasurement read(JsonNode json) {
    if (Json.bytes(json).length > LARGEST) {
      throw new BadInputException(
          "the measurement passes 1 MB; send its scope and metrics without the pages");
    }
    Submission submission = new Submission(json);
    Scope scope = submission.scope();
    Map<String, Measure> metrics = measures(json.path("metrics"), "metrics");
    Map<String, Map<String, Measure>> fields = new HashMap<>();
    json.path("fields")
        .forEachEntry(
            (field, measures) -> fields.put(field, measures(measures, "fields." + field)));
    return new NewMeasurement(
        null,
        null,
        List.of(),
        new LedgerEntry.Outside(json.path("tool").textValue(), submission.date()),
        scope,
        new Figures(
            metrics,
            fields,
            List.of(),
            Uncompared.of(
                names(json.at("/uncompared/left_out")),
                names(json.at("/uncompared/only_predicted")))),
        null);
  }

  private static List<String> names(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }

  private Scope scope() {
    String name = "a name of up to " + LONGEST_NAME + " characters";
    String digest = "64 hexadecimal digits";
    need("task", name, Submission::isName);
    need("corpus.collection", name, Submission::isName);
    need("corpus.digest", digest, Submission::isDigest);
    need(
        "corpus.pages",
        "counts by state, with \"scored\"",
        pages ->
            pages.has("scored")
                && pages
                    .valueStream()
                    .allMatch(count -> count.isIntegralNumber() && count.asLong() >= 0));
    need("truth.digest", digest, Submission::isDigest);
    need(
        "instrument",
        "the comparators and thresholds, as an object",
        node -> node.isObject() && !node.isEmpty());
    need("system.name", name, Submission::isName);
    need(
        "system",
        "its \"method\", its \"models\" or the digest of an \"import\"",
        system ->
            system.hasNonNull("import")
                ? isDigest(system.path("import"))
                : !system.path("method").isEmpty() || !system.path("models").isEmpty());
    need(
        "purpose",
        "production or diagnostic",
        purpose ->
            Arrays.stream(Purpose.values())
                .anyMatch(known -> known.toString().equals(purpose.textValue())));
    if (!lacking.isEmpty()) {
      throw new BadInputException(
          "the measurement is refused, as a figure without its whole scope would be misread; give "
              + String.join(", ", lacking));
    }
    if (!json.at("/scope/corpus/pooled").isEmpty()) {
      throw new BadInputException(
          "scope.corpus.pooled is for the register to fill; leave it out, and name the collections in scope.corpus.collection");
    }
    try {
      return Json.MAPPER.treeToValue(json.path("scope"), Scope.class);
    } catch (JsonProcessingException e) {
      String place =
          e instanceof JsonMappingException mapping
              ? mapping.getPath().stream()
                  .map(JsonMappingException.Reference::getFieldName)
                  .filter(Objects::nonNull)
                  .map(key -> "." + key)
                  .collect(Collectors.joining())
              : "";
      throw new BadInputException(
          "scope" + place + " is not of the type expected; see what `remblai score --json` prints",
          e);
    }
  }

  private void need(String key, String what, Predicate<JsonNode> given) {
    if (!given.test(json.at("/scope/" + key.replace('.', '/')))) {
      lacking.add("scope." + key + " (" + what + ")");
    }
  }

  private @Nullable String date() {
    if (!json.hasNonNull("date")) {
      return null;
    }
    String date = json.path("date").asText();
    try {
      (date.contains("T") ? DateTimeFormatter.ISO_DATE_TIME : DateTimeFormatter.ISO_LOCAL_DATE)
          .parse(date);
      return date;
    } catch (DateTimeParseException e) {
      throw new BadInputException(
          "the date \"" + date + "\" is not in ISO 8601; write it as 2026-09-02", e);
    }
  }

  private static Map<String, Measure> measures(JsonNode given, String place) {
    if (!given.isObject() || given.isEmpty()) {
      throw new BadInputException(
          place
              + " holds no metric; give for instance {\"recall\": {\"numerator\": 3, \"denominator\": 4}}");
    }
    Map<String, Measure> measures = new HashMap<>();
    given.forEachEntry(
        (key, measure) -> measures.put(key, measure(key, measure, place + "." + key)));
    return measures;
  }

  private static Measure measure(String key, JsonNode given, String place) {
    if (!METRIC.matcher(key).matches()) {
      throw new BadInputException(
          place + " is no metric's name; use lower-case letters, digits and _");
    }
    if (!isAmount(given.path("numerator")) || !isAmount(given.path("denominator"))) {
      throw new BadInputException(
          place + " lacks its fraction; give a numerator and a denominator, neither below 0");
    }
    double numerator = given.path("numerator").asDouble();
    double denominator = given.path("denominator").asDouble();
    if (denominator == 0 && numerator == 0 && !given.hasNonNull("value")) {
      return Measure.of(new Fraction(0, 0));
    }
    double value = numerator / denominator;
    if (!Double.isFinite(value) || (Metric.needsTruth(key) && value > Metric.most(key))) {
      throw new BadInputException(
          place + " has a numerator that its denominator cannot hold; check the two");
    }
    if (given.hasNonNull("value")
        && Math.abs(given.path("value").asDouble(-1) - value) > ROUNDING) {
      throw new BadInputException(
          place
              + " has a value that is not its numerator over its denominator; mend it, or leave it out");
    }
    if (!given.hasNonNull("interval")) {
      return new Measure(
          value,
          numerator,
          denominator,
          null,
          given.path("no_interval").asText("its tool gave none"));
    }
    JsonNode ends = given.path("interval");
    if (ends.size() != 2
        || !isAmount(ends.path(0))
        || !isAmount(ends.path(1))
        || ends.path(0).asDouble() > value + ROUNDING
        || ends.path(1).asDouble() < value - ROUNDING) {
      throw new BadInputException(
          place + " has an interval that does not hold its value; give [low, high], or null");
    }
    return new Measure(
        value,
        numerator,
        denominator,
        new Interval(ends.path(0).asDouble(), ends.path(1).asDouble()),
        null);
  }

  private static boolean isAmount(JsonNode node) {
    return node.isNumber() && node.asDouble() >= 0 && Double.isFinite(node.asDouble());
  }

  private static boolean isDigest(JsonNode node) {
    return node.isTextual() && DIGEST.matcher(node.asText()).matches();
  }

  private static boolean isName(JsonNode node) {
    String name = node.asText();
    return node.isTextual()
        && !name.isBlank()
        && name.length() <= LONGEST_NAME
        && name.codePoints()
            .noneMatch(
                c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
  }
}
