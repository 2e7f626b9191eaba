package org.remblai.assessment;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import org.remblai.common.json.Json;
import org.remblai.common.task.Task;

/** Documents and tasks, written as YAML in a test. */
public final class Yaml {
  private Yaml() {}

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
}
