package org.remblai.register.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.qute.EvalContext;
import io.quarkus.qute.NamespaceResolver;
import java.math.BigDecimal;
import java.math.MathContext;
import java.net.URLEncoder;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.remblai.common.measure.Metric;
import org.remblai.common.scope.Scope;
import org.remblai.register.ledger.Coverage;
import org.remblai.register.ledger.QuotedFigures;

/** How figures are written. A template calls these as {@code {as:percent(value)}}. */
final class Formats implements NamespaceResolver {
  private static final String ABSENT = "–";
  private static final int DIGEST_SHOWN = 12;
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm 'UTC'", Locale.ENGLISH)
          .withZone(ZoneOffset.UTC);

  @Override
  public String getNamespace() {
    return "as";
  }

  @Override
  public CompletionStage<Object> resolve(EvalContext call) {
    List<CompletableFuture<Object>> given =
        call.getParams().stream().map(each -> call.evaluate(each).toCompletableFuture()).toList();
    Object value = given.get(0).join();
    Supplier<String> word = () -> given.get(1).join().toString();
    return CompletableFuture.completedFuture(
        value == null ? ABSENT : format(call.getName(), value, word));
  }

  private static String format(String name, Object value, Supplier<String> word) {
    return switch (name) {
      case "percent" -> percent(number(value));
      case "figure" -> figure(number(value), word.get());
      case "points" -> points(number(value));
      case "change" -> Metric.most(word.get()) == 1 ? points(number(value)) : amount(number(value));
      case "small" ->
          BigDecimal.valueOf(number(value))
              .round(new MathContext(3))
              .stripTrailingZeros()
              .toPlainString();
      case "amount" -> amount(number(value));
      case "quality" -> String.format(Locale.ROOT, "%.2f", number(value));
      case "count" -> count(((Number) value).longValue(), word.get());
      case "date" -> date(value.toString());
      case "brief" -> brief(value.toString());
      case "query" -> query(value.toString());
      case "coverage" -> Coverage.words((Scope) value);
      case "meaning" -> Glossary.meaning(word.get(), value.toString());
      default -> throw new IllegalArgumentException("there is no format " + name);
    };
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  /** A metric's value: a percentage, unless the metric is no share. */
  static String figure(double value, String metric) {
    return QuotedFigures.value(metric, value);
  }

  /** A difference between shares, in percentage points and with its sign. */
  static String points(double difference) {
    String size = String.format(Locale.ROOT, "%.1f", 100 * Math.abs(difference));
    return (size.equals("0.0") ? "" : difference < 0 ? "−" : "+") + size;
  }

  static String amount(double amount) {
    return new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(amount);
  }

  static String count(long number, String noun) {
    return amount((double) number) + " " + noun + (number == 1 ? "" : "s");
  }

  static String date(String instant) {
    return DATE.format(Instant.parse(instant));
  }

  /** The text with each digest in it cut short. */
  static String brief(String text) {
    return text.replaceAll("([0-9a-f]{" + DIGEST_SHOWN + "})[0-9a-f]{52}", "$1");
  }

  static String query(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  static String shortened(String text, int codePoints) {
    return text.codePointCount(0, text.length()) <= codePoints
        ? text
        : text.substring(0, text.offsetByCodePoints(0, codePoints - 1)) + "…";
  }

  /** A value as a reader would write it: no quotes, and nothing for what is empty. */
  static String words(JsonNode value) {
    if (!value.isContainerNode()) {
      return value.isNull() ? "" : value.asText();
    }
    return value
        .valueStream()
        .map(Formats::words)
        .filter(part -> !part.isBlank())
        .collect(Collectors.joining(value.isArray() ? ", " : " · "));
  }

  /** A length or position in a drawing. */
  static double round(double units) {
    return (double) Math.round(units * 10) / 10;
  }

  private static double number(Object value) {
    return ((Number) value).doubleValue();
  }
}
