package org.remblai.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.remblai.common.json.Json;
import org.remblai.common.task.Task;

/** A tiny invented index of plants, for tests of the mechanics. */
final class Herbal {
  static final String COMPARE =
      "{\"name\": \"herbal\", \"compare\": {\"fields\": {\"name\": {\"with\": \"exact\"}}}}";

  private Herbal() {}

  /** One line of a document set. */
  static String document(String id, String... names) {
    List<Map<String, String>> entries =
        Arrays.stream(names).map(name -> Map.of("name", name)).toList();
    return Json.tree(Map.of("id", id, "data", Map.of("entries", entries))) + "\n";
  }

  /** Opens a run on imported predictions, and gives its id. */
  static String openRun(FourProcesses services, String collection, String predictions)
      throws Exception {
    String digest = services.api("POST", "imports", predictions).path("digest").asText();
    ObjectNode request =
        Json.object()
            .put("collection", collection)
            .put("import", digest)
            .put("system", "elsewhere");
    request.set("task", Json.MAPPER.readTree(COMPARE));
    return services.api("POST", "runs", request.toString()).path("id").asText();
  }

  /** Opens a run that asks a model for each entry's name, and gives its id. */
  static String openModelRun(FourProcesses services, String collection, String model)
      throws Exception {
    ObjectNode request =
        Json.object().put("collection", collection).put("system", model).put("model", model);
    request.set("task", Task.read(extractionTask(services.user)).toJson());
    return services.api("POST", "runs", request.toString()).path("id").asText();
  }

  /** A metric of an entry, as "numerator/denominator". */
  static String fraction(JsonNode entry, String metric) {
    JsonNode measure = entry.path("metrics").path(metric);
    return measure.path("numerator").asInt() + "/" + measure.path("denominator").asInt();
  }

  /** A task that has a model pick each entry's name. */
  static Path extractionTask(User user) throws IOException {
    user.writes(
        "herbal/schema.json",
        """
        {"type": "object", "required": ["entries"], "properties": {"entries": {"type": "array", "items":
          {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}}}}}}
        """);
    user.writes("herbal/prompt.txt", "Give the name of the plant in this entry of an index.");
    return user.writes(
        "herbal/task.yaml",
        """
        name: herbal
        schema: schema.json
        prompt: prompt.txt
        continues: false
        extract:
          strategy: entries
        compare:
          fields:
            name: {with: levenshtein}
        """);
  }
}
