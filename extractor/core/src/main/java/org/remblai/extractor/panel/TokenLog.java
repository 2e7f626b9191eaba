package org.remblai.extractor.panel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.remblai.aligner.comparator.Scalars;
import org.remblai.common.json.Json;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.ModelIdentity;
import org.remblai.extractor.model.Question;
import org.remblai.extractor.model.Reply;

/**
 * A model that notes, for each value that it writes, the mean log-probability of the value's
 * tokens. It serves one page.
 */
final class TokenLog implements LanguageModel {
  /** A scalar, and the key that it stands under. */
  private record Written(String key, String text) {}

  private final LanguageModel model;
  private final Map<Written, Deque<Double>> means = new HashMap<>();

  TokenLog(LanguageModel model) {
    this.model = model;
  }

  @Override
  public ModelIdentity identity() {
    return model.identity();
  }

  @Override
  public boolean isNone() {
    return model.isNone();
  }

  @Override
  public Reply ask(Question question) {
    // The embedded runtime has none to give, and its replies are then those that extract keeps.
    boolean wanted = !identity().runtime().equals("embedded");
    Reply reply = model.ask(question.withLogProbabilities(wanted));
    if (reply.ending() == Reply.Ending.COMPLETE && !reply.tokens().isEmpty()) {
      note(reply);
    }
    return reply;
  }

  /**
   * The geometric mean of the tokens' probabilities, for the values at these pointers that the
   * model wrote. One that a pattern found or a rule rewrote has none.
   */
  Map<String, Double> probabilities(JsonNode data, Collection<String> pointers) {
    Map<String, Double> probabilities = new LinkedHashMap<>();
    for (String pointer : pointers) {
      JsonPointer last = JsonPointer.compile(pointer).last();
      String key = last == null ? "" : last.getMatchingProperty();
      DoubleSummaryStatistics found = new DoubleSummaryStatistics();
      Scalars.forEach(
          data.at(pointer),
          scalar -> {
            Deque<Double> same = means.get(new Written(key, scalar.asText()));
            if (same != null && !same.isEmpty()) {
              found.accept(same.remove());
            }
          });
      if (found.getCount() > 0) {
        probabilities.put(pointer, Math.min(1, Math.exp(found.getAverage())));
      }
    }
    return probabilities;
  }

  private void note(Reply reply) {
    String text = reply.text();
    // A model with no grammar may put words and a fence before its JSON.
    int before = text.replaceFirst("(?s)[{\\[].*", "").getBytes(UTF_8).length;
    byte[] json = text.replaceFirst("\\A[^{\\[]*", "").getBytes(UTF_8);
    Map<Written, List<Double>> noted = new HashMap<>();
    try (JsonParser parser = Json.MAPPER.createParser(json)) {
      String key = "";
      for (JsonToken token = parser.nextToken();
          token != null && !parser.getParsingContext().inRoot();
          token = parser.nextToken()) {
        key = token == JsonToken.FIELD_NAME ? parser.getText() : key;
        if (token.isScalarValue()) {
          String value = parser.getText();
          long from = before + parser.currentTokenLocation().getByteOffset();
          // The quotes belong to the grammar, unless there is nothing between them.
          int quote = token == JsonToken.VALUE_STRING && !value.isEmpty() ? 1 : 0;
          long to =
              token == JsonToken.VALUE_STRING
                  ? before + parser.currentLocation().getByteOffset()
                  : from + value.length();
          List<Double> same =
              noted.computeIfAbsent(new Written(key, value), w -> new ArrayList<>());
          mean(reply.tokens(), from + quote, to - quote).ifPresent(same::add);
        }
      }
    } catch (IOException notJson) {
      // The strategy reports it, and asks again.
      return;
    }
    noted.forEach(
        (value, all) -> means.computeIfAbsent(value, w -> new ArrayDeque<>()).addAll(all));
  }

  private static OptionalDouble mean(List<Reply.Token> tokens, long from, long to) {
    DoubleStream.Builder inside = DoubleStream.builder();
    long at = 0;
    for (Reply.Token token : tokens) {
      if (at < to && at + token.bytes() > from) {
        inside.add(token.logProbability());
      }
      at += token.bytes();
    }
    return inside.build().average();
  }
}
