package org.remblai.aligner.voting;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.common.json.Json;
import org.remblai.common.task.Task;

/** Tasks and ballots, written as YAML in a test. Voters are called a, b, c and so on. */
final class Ballots {
  private Ballots() {}

  static JsonNode yaml(String text) {
    try {
      return Json.read(Json.bytes(new YAMLMapper().readTree(text)), JsonNode.class);
    } catch (JsonProcessingException e) {
      throw new AssertionError(e);
    }
  }

  static Task task(String text) {
    return Task.fromJson(yaml("name: test\n" + text));
  }

  static Map<String, @Nullable JsonNode> of(String... documents) {
    Map<String, @Nullable JsonNode> ballots = new LinkedHashMap<>();
    for (String document : documents) {
      ballots.put(Character.toString('a' + ballots.size()), yaml(document));
    }
    return ballots;
  }

  static Consensus vote(String task, String... documents) {
    return Voting.of(task(task), null).vote(of(documents));
  }
}
