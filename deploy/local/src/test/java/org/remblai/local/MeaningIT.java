package org.remblai.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.remblai.common.json.Json;

/**
 * A stand-in serves the embeddings: this tests their way through the services, not their quality.
 */
@ExtendWith(FourProcesses.Shared.class)
class MeaningIT {
  private final FourProcesses services;

  MeaningIT(FourProcesses services) {
    this.services = services;
  }

  @Test
  void theExtractorFindsATermAndTheAlignerScoresItByMeaning() throws Exception {
    User user = services.user;
    user.writes("meaning/offices.txt", "sénateur\nboulanger\n");
    Path pages = user.writes("meaning/by-meaning/p.txt", "Roy, membre du Sénat.\n").getParent();
    Path truth =
        user.writes(
            "meaning/truth.jsonl", "{\"id\": \"p\", \"data\": {\"office\": \"parlementaire\"}}\n");
    Path task =
        user.writes(
            "meaning/task.yaml",
            """
        name: offices
        schema: {type: object, properties: {office: {type: string}}}
        extract:
          strategy: entries
          fields:
            office: {pattern: ', (.+)\\.', vocabulary: {file: offices.txt, model: 'flaky#m'}}
        compare:
          fields:
            office: {model: 'flaky#m'}
        """);
    Map<String, List<Integer>> vectors =
        Map.of(
            "membre du Sénat",
            List.of(24, -7),
            "sénateur",
            List.of(1, 0),
            "parlementaire",
            List.of(4, 3),
            "boulanger",
            List.of(0, 1));
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), services.flakyPort), 0);
    server.createContext(
        "/v1/embeddings",
        exchange -> {
          ObjectNode reply = Json.object();
          for (JsonNode text : Json.MAPPER.readTree(exchange.getRequestBody()).path("input")) {
            reply
                .withArrayProperty("data")
                .addObject()
                .set("embedding", Json.tree(vectors.get(text.asText())));
          }
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(Json.bytes(reply));
          exchange.close();
        });
    server.start();
    try {
      JsonNode entry =
          user.tries(
                  "run", "--json", "--task", task, "--model", "none", "--pages", pages, "--truth",
                  truth)
              .json();
      assertThat(entry.at("/metrics/soft_f1/value").asDouble())
          .as("%s", entry)
          .isCloseTo(0.8, within(1e-6));
      assertThat(entry.at("/scope/instrument/fields/office/model").asText()).isEqualTo("flaky#m");
    } finally {
      server.stop(0);
    }

    // With the server gone, a new text fails its page, and the run still ends.
    user.writes("meaning/truth.jsonl", "{\"id\": \"p\", \"data\": {\"office\": \"député\"}}\n");
    JsonNode failed =
        user.tries(
                "run", "--json", "--task", task, "--model", "none", "--pages", pages, "--truth",
                truth)
            .json();
    assertThat(failed.at("/scope/corpus/pages/failed").asInt()).as("%s", failed).isOne();
  }
}
