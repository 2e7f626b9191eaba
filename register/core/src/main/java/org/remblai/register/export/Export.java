package org.remblai.register.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.apache.commons.lang3.StringUtils;
import org.remblai.common.json.Json;

/**
 * Items that can be written in either format, with only one in memory at a time.
 *
 * @param items hands each item to a consumer; CSV calls it twice, first to learn its columns
 * @param rows an item's rows in CSV, as cells by column
 * @param leading the columns that come first, and that even an empty export has
 */
public record Export<T>(
    Consumer<Consumer<T>> items,
    Function<T, List<Map<String, JsonNode>>> rows,
    List<String> leading) {
  /** What a spreadsheet would run as a formula, in ASCII or full width, also after blanks. */
  private static final Pattern FORMULA =
      Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}\\p{Cc}\\p{Cf}]*[=+@＝＋－＠-]");

  /**
   * Every text is quoted, so that a spreadsheet which splits at semicolons does not find a formula
   * inside one.
   */
  private static final CSVFormat QUOTED =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

  public void write(ExportFormat format, OutputStream stream) throws IOException {
    Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    if (format == ExportFormat.CSV) {
      writeCsv(out);
    } else {
      items.accept(item -> line(out, new String(Json.bytes(requireNonNull(item)), UTF_8) + "\n"));
    }
    out.flush();
  }

  private void writeCsv(Writer out) {
    List<String> columns = columns();
    // Without the mark, Excel reads UTF-8 as the system's own encoding.
    line(out, "\uFEFF" + csv(columns.stream().map(TextNode::valueOf)));
    items.accept(
        item ->
            rows.apply(item)
                .forEach(
                    row ->
                        line(
                            out,
                            csv(
                                columns.stream()
                                    .map(
                                        column ->
                                            row.getOrDefault(column, NullNode.getInstance()))))));
  }

  /** In the order first met, except that {@code name:confidence} stays beside {@code name}. */
  private List<String> columns() {
    Map<String, Set<String>> byField = new LinkedHashMap<>();
    Consumer<String> meet =
        column ->
            byField
                .computeIfAbsent(
                    StringUtils.substringBeforeLast(column, ":"), first -> new TreeSet<>())
                .add(column);
    leading.forEach(meet);
    items.accept(item -> rows.apply(item).forEach(row -> row.keySet().forEach(meet)));
    return byField.values().stream().flatMap(Set::stream).toList();
  }

  private static String csv(Stream<? extends JsonNode> cells) {
    return cells.map(Export::cell).collect(Collectors.joining(",", "", "\r\n"));
  }

  private static String cell(JsonNode value) {
    if (value.isNull() || value.isMissingNode()) {
      return "";
    }
    if (value.isNumber() || value.isBoolean()) {
      return value.asText();
    }
    String text = value.isTextual() ? value.asText() : value.toString();
    return QUOTED.format(FORMULA.matcher(text).lookingAt() ? "'" + text : text);
  }

  private static void line(Writer out, String line) {
    try {
      out.write(line);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
