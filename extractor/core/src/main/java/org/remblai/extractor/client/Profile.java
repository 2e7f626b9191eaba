package org.remblai.extractor.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.model.Endpoint;
import org.remblai.common.model.Server;
import org.remblai.common.task.Settings;
import org.remblai.extractor.model.ModelIdentity;

/**
 * What a server tells of itself and of its model.
 *
 * @param context in tokens
 */
record Profile(Dialect dialect, String model, String weights, int context) {
  /** Ollama's default, and a fair guess for a server that does not say. */
  private static final int USUAL_CONTEXT = 4096;

  static Profile learn(Endpoint endpoint, Server server) throws IOException {
    JsonNode properties = read(endpoint, "/props");
    JsonNode models = read(endpoint, "/v1/models").path("data");
    int context = properties.at("/default_generation_settings/n_ctx").asInt();
    if (context > 0) {
      String file = baseName(properties.path("model_path").asText());
      String size = models.at("/0/meta/size").asText("?");
      return new Profile(Dialect.LLAMA_SERVER, file, file + ", " + size + " bytes", context);
    }
    JsonNode tags = read(endpoint, "/api/tags").path("models");
    if (tags.isArray()) {
      return ollama(endpoint, server, chosen(endpoint, server, tags, "name"));
    }
    if (!models.isArray()) {
      throw new IOException("it has no route /v1/models");
    }
    JsonNode model = chosen(endpoint, server, models, "id");
    String name = model.path("id").asText();
    return new Profile(
        model.has("max_model_len") ? Dialect.VLLM : Dialect.OPENAI_COMPATIBLE,
        name,
        baseName(model.path("root").asText(name)),
        context(server, model.path("max_model_len").asInt()));
  }

  ModelIdentity identity() {
    return new ModelIdentity(baseName(model), Settings.spelling(dialect), weights);
  }

  /** Ollama tells the context only of a loaded model, which an empty request loads. */
  private static Profile ollama(Endpoint endpoint, Server server, JsonNode tag) throws IOException {
    String name = tag.path("name").asText();
    endpoint.post("/api/generate", Json.object().put("model", name), server.timeout());
    int context = 0;
    for (JsonNode loaded : read(endpoint, "/api/ps").path("models")) {
      if (loaded.path("name").asText().equals(name)) {
        context = loaded.path("context_length").asInt();
      }
    }
    return new Profile(Dialect.OLLAMA, name, tag.path("digest").asText(), context(server, context));
  }

  private static int context(Server server, int told) {
    if (told > 0) {
      return told;
    }
    return server.context() > 0 ? server.context() : USUAL_CONTEXT;
  }

  private static JsonNode chosen(Endpoint endpoint, Server server, JsonNode models, String key) {
    Map<String, JsonNode> served = new LinkedHashMap<>();
    models.forEach(model -> served.put(model.path(key).asText(), model));
    String wanted = server.model();
    if (wanted == null && served.size() == 1) {
      return models.get(0);
    }
    JsonNode model = served.getOrDefault(wanted, served.get(wanted + ":latest"));
    if (model == null) {
      throw new BadInputException(
          "%s serves %s, and %s; name one as URL#MODEL, or as model in servers.yaml"
              .formatted(
                  endpoint, served.keySet(), wanted == null ? "none was chosen" : "not " + wanted));
    }
    return model;
  }

  /** A route's answer, which is empty when this kind of server has no such route. */
  private static JsonNode read(Endpoint endpoint, String path) throws IOException {
    Endpoint.Response response = endpoint.get(path);
    if (response.status() == 401 || response.status() == 429 || response.status() >= 500) {
      throw new IOException(response.complaint());
    }
    return response.status() == 200 ? response.body() : Json.object();
  }

  private static String baseName(String name) {
    return name.matches("([/.~]|[A-Za-z]:\\\\).*|.*\\.gguf")
        ? name.replaceFirst(".*[/\\\\]", "")
        : name;
  }
}
