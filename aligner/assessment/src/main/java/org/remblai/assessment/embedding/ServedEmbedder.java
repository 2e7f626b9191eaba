package org.remblai.assessment.embedding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.remblai.aligner.meaning.Embedder;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.failure.UnreachableException;
import org.remblai.common.json.Json;
import org.remblai.common.model.Endpoint;
import org.remblai.common.model.ServerList;

/** A model behind the OpenAI-compatible {@code /v1/embeddings}. */
final class ServedEmbedder implements Embedder {
  /** The most that Text Embeddings Inference takes by default. */
  private static final int BATCH = 32;

  private final ServerList.Configured configured;
  private final String model;
  private int width;

  ServedEmbedder(ServerList.Configured configured, String model) {
    this.configured = configured;
    this.model = model;
  }

  @Override
  public List<float[]> embed(List<String> texts) {
    List<float[]> vectors = new ArrayList<>();
    for (int from = 0; from < texts.size(); from += BATCH) {
      List<String> batch = texts.subList(from, Math.min(texts.size(), from + BATCH));
      Map<Integer, JsonNode> byIndex = new HashMap<>();
      for (JsonNode item : ask(batch).path("data")) {
        byIndex.put(item.path("index").asInt(byIndex.size()), item.path("embedding"));
      }
      for (int i = 0; i < batch.size(); i++) {
        vectors.add(vector(byIndex.get(i)));
      }
    }
    return vectors;
  }

  private JsonNode ask(List<String> batch) {
    ObjectNode request = Json.object().put("model", model).put("encoding_format", "float");
    request.set("input", Json.tree(batch));
    try {
      Endpoint.Response response =
          configured.endpoint().post("/v1/embeddings", request, configured.server().timeout());
      if (response.status() == 429 || response.status() >= 500) {
        throw new IOException(response.complaint());
      }
      if (response.status() != 200) {
        throw refusal("it answered " + response.complaint());
      }
      return response.body();
    } catch (IOException e) {
      throw new UnreachableException(
          "%s gave no embeddings (%s); check the server, and run again"
              .formatted(configured.endpoint(), e.getMessage()),
          e);
    }
  }

  private float[] vector(@Nullable JsonNode numbers) {
    if (numbers == null
        || numbers.isEmpty()
        || !numbers.isArray()
        || !numbers.valueStream().allMatch(JsonNode::isNumber)
        || (width > 0 && numbers.size() != width)) {
      throw refusal("its reply lacks a vector of one size for each text");
    }
    width = numbers.size();
    float[] vector = new float[width];
    for (int i = 0; i < width; i++) {
      vector[i] = numbers.get(i).floatValue();
    }
    return vector;
  }

  private BadInputException refusal(String why) {
    return new BadInputException(
        "%s: %s; check that it serves %s as an embedding model"
            .formatted(configured.endpoint(), why, model));
  }
}
