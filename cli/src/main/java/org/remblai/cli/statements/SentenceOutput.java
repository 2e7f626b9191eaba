package org.remblai.cli.statements;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.comparator.Normalising;
import org.remblai.aligner.statement.SentenceList;
import org.remblai.cli.score.Csv;
import org.remblai.common.json.Json;
import org.remblai.common.task.Settings;

/** Prints the sentences of documents, as a document set or as one table. */
final class SentenceOutput {
  private static final List<String> COLUMNS =
      List.of("section", "page", "class", "verbs", "lead", "text", "start", "end", "cause");

  /** The key of a list, and one of its sentences. */
  private record Row(SentenceList list, JsonNode sentence) {}

  private final PrintWriter out;
  private final Set<SentenceList> lists;
  private final @Nullable Csv table;

  SentenceOutput(PrintWriter out, boolean csv, Set<SentenceList> lists) {
    this.out = out;
    this.lists = lists;
    try {
      table =
          csv ? new Csv(out, Stream.concat(Stream.of("document", "list"), COLUMNS.stream())) : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Prints a document; the function gives the sentences of each of its lists. */
  void print(String id, Function<SentenceList, List<?>> sentences) {
    try {
      if (table == null) {
        Map<String, List<?>> data = new LinkedHashMap<>();
        lists.forEach(list -> data.put(list.key(), sentences.apply(list)));
        Json.MAPPER
            .writer()
            .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
            .writeValue(out, Json.object().put("id", id).putPOJO("data", data));
        out.print('\n');
      } else {
        for (Row row : rows(sentences)) {
          table.row(
              Stream.concat(
                  Stream.of(id, Settings.spelling(row.list())),
                  COLUMNS.stream().map(key -> cell(row.sentence().path(key)))));
        }
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In the order of the document. */
  private List<Row> rows(Function<SentenceList, List<?>> sentences) {
    return lists.stream()
        .flatMap(
            list ->
                sentences.apply(list).stream().map(sentence -> new Row(list, Json.tree(sentence))))
        .sorted(Comparator.comparingInt(row -> row.sentence().path("start").asInt()))
        .toList();
  }

  private static String cell(JsonNode value) {
    return value.isArray()
        ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining("; "))
        : Normalising.DEFAULT.apply(value.asText(""));
  }
}
