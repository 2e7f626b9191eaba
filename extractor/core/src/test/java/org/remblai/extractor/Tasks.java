package org.remblai.extractor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import org.remblai.common.json.Json;
import org.remblai.common.page.Page;
import org.remblai.common.task.Task;
import org.remblai.extractor.method.Extraction;
import org.remblai.extractor.method.Method;
import org.remblai.extractor.model.LanguageModel;

/** Tasks and JSON, written as YAML in a test. */
public final class Tasks {
  public static final String INDEX =
      """
      schema:
        type: object
        required: [entries]
        properties:
          entries:
            type: array
            items:
              type: object
              required: [name, pages]
              properties:
                name: {type: string}
                pages: {type: array, items: {type: integer, maximum: 5000}, uniqueItems: true}
      """;

  private Tasks() {}

  public static JsonNode yaml(String text) {
    try {
      return Json.read(Json.bytes(new YAMLMapper().readTree(text)), JsonNode.class);
    } catch (JsonProcessingException e) {
      throw new AssertionError(e);
    }
  }

  public static Task task(String text) {
    return Task.fromJson(yaml("name: test\n" + text));
  }

  public static Extraction extract(String task, String text, LanguageModel model) {
    return Method.of(task(task)).extract(Page.ofText("p", text), null, model);
  }

  public static Extraction.Extracted extracted(String task, String text, LanguageModel model) {
    Extraction extraction = extract(task, text, model);
    assertThat(extraction).isInstanceOf(Extraction.Extracted.class);
    return (Extraction.Extracted) extraction;
  }
}
