package org.remblai.extractor.panel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.remblai.common.json.Json;
import org.remblai.common.page.CleanPage;
import org.remblai.common.page.Page;
import org.remblai.common.schema.Validator;
import org.remblai.extractor.model.LanguageModel;
import org.remblai.extractor.model.Question;
import org.remblai.extractor.prompt.Answer;
import org.remblai.extractor.prompt.PageFailedException;
import org.remblai.extractor.prompt.PageQuestions;
import org.remblai.extractor.prompt.Prompting;

/** Asks a model how sure it is, from 0 to 10, that values are right for a page. */
final class Judge {
  private static final int SCALE = 10;
  private static final int VALUES_A_QUESTION = 12;
  private static final String INSTRUCTIONS =
      "You check values that were extracted from an OCR text. For each value, say how sure you are"
          + " that it is exactly what the text gives for that field: 0 if it is surely wrong, 10 if"
          + " it is surely right. An empty value is right if the text gives none.";

  private final LanguageModel model;

  Judge(LanguageModel model) {
    this.model = model;
  }

  /** From 0 to 1, by pointer. A value that got no usable answer is left out. */
  Map<String, Double> rate(Page page, JsonNode data, List<String> pointers) {
    Map<String, Double> ratings = new LinkedHashMap<>();
    String text = CleanPage.whole(page).text();
    Prompting prompting =
        new Prompting(
            Prompting.Output.GRAMMAR,
            true,
            Integer.MAX_VALUE,
            List.of(Question.Message.system(INSTRUCTIONS)));
    for (int from = 0; from < pointers.size(); from += VALUES_A_QUESTION) {
      List<String> asked =
          pointers.subList(from, Math.min(pointers.size(), from + VALUES_A_QUESTION));
      ObjectNode values = Json.object();
      asked.forEach(p -> values.set(label(p), data.at(p).isMissingNode() ? null : data.at(p)));
      JsonNode grammar = grammar(asked);
      String question =
          "Text:\n" + text + "\n\nValues:\n" + values + "\n\nRate each value, in JSON.";
      int bound = 16 + asked.stream().mapToInt(pointer -> pointer.length() + 8).sum();
      try {
        Answer answer =
            new PageQuestions(model)
                .ask(prompting, question, grammar, bound, new Validator(grammar)::violations);
        if (answer instanceof Answer.Given given) {
          asked.forEach(p -> ratings.put(p, given.json().path(label(p)).asDouble() / SCALE));
        }
      } catch (PageFailedException refused) {
        break;
      }
    }
    return ratings;
  }

  private static String label(String pointer) {
    return pointer.replaceFirst("^/", "");
  }

  private static JsonNode grammar(List<String> pointers) {
    ObjectNode schema = Json.object().put("type", "object").put("additionalProperties", false);
    for (String pointer : pointers) {
      ArrayNode marks =
          schema.withObjectProperty("properties").putObject(label(pointer)).putArray("enum");
      IntStream.rangeClosed(0, SCALE).forEach(marks::add);
      schema.withArrayProperty("required").add(label(pointer));
    }
    return schema;
  }
}
