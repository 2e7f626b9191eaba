package org.remblai.assessment.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.remblai.aligner.meaning.Embedder;
import org.remblai.aligner.meaning.EmbeddingModel;
import org.remblai.aligner.meaning.Embeddings;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.model.ModelSources;

class EmbeddersTest {
  @TempDir Path home;

  /** The cosines are those of the publisher's ONNX export, to two decimals. */
  @Test
  void theBuiltInModelGivesTheCosinesOfItsReference() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putIfAbsent(
        "REMBLAI_MODELS", System.getProperty("user.home") + "/.cache/remblai-test-models");
    Embedder model =
        new Embedders(ModelSources.of(home, environment)).open(EmbeddingModel.BUILT_IN);
    Map<List<String>, Double> cosines =
        Map.of(
            List.of("sénateur", "parlementaire"), 0.70,
            List.of("boulanger", "baker"), 0.93,
            List.of("sénateur", "boulanger"), 0.18,
            List.of("12 rue du Bac", "21 rue du Bac"), 0.97);
    Embeddings embeddings = new Embeddings(model);
    cosines.forEach(
        (pair, cosine) -> {
          Map<String, float[]> vectors = embeddings.vectors(pair);
          assertThat(Embeddings.cosine(vectors.get(pair.get(0)), vectors.get(pair.get(1))))
              .as("%s", pair)
              .isCloseTo(cosine, within(0.006));
        });
    assertThat(model.embed(List.of("a b", "baker")).get(1))
        .isEqualTo(model.embed(List.of("baker")).get(0));
  }

  @Test
  void aServersVectorsAreTakenByTheirIndex() throws IOException {
    assertThat(
            served(
                200,
                "{\"data\": [{\"index\": 1, \"embedding\": [0, 1]}, {\"index\": 0, \"embedding\": [1, 0]}]}"))
        .containsExactly(new float[] {1, 0}, new float[] {0, 1});
  }

  @Test
  void aServersFaultsAreNamed() {
    assertThatThrownBy(() -> served(200, "{\"data\": [{\"embedding\": [1]}]}"))
        .hasMessageContaining("lacks a vector");
    assertThatThrownBy(() -> served(404, "{\"error\": \"no such model\"}"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no such model");
    assertThatThrownBy(() -> served(503, "{}")).isInstanceOf(UnreachableException.class);
    assertThatThrownBy(
            () ->
                new Embedders(ModelSources.of(home, Map.of()))
                    .open(new EmbeddingModel("other", "m")))
        .hasMessageContaining("not in servers.yaml");
  }

  private List<float[]> served(int status, String reply) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v1/embeddings",
        exchange -> {
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(reply.getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    try {
      Files.writeString(
          home.resolve("servers.yaml"),
          "big: {url: 'http://localhost:%d'}".formatted(server.getAddress().getPort()));
      return new Embedders(ModelSources.of(home, Map.of()))
          .open(new EmbeddingModel("big", "m"))
          .embed(List.of("a", "b"));
    } finally {
      server.stop(0);
    }
  }
}
