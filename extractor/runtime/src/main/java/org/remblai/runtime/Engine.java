package org.remblai.runtime;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.kherud.llama.InferenceParameters;
import de.kherud.llama.LlamaModel;
import de.kherud.llama.LlamaOutput;
import de.kherud.llama.ModelParameters;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Greedy decoding with llama.cpp. This is the only class that knows the binding. */
final class Engine {
  record Completion(String text, boolean cut, int tokensIn, int tokensOut) {}

  private static final Pattern PLACEHOLDER = Pattern.compile("@@(\\d+)@@");

  private final LlamaModel model;
  private final int context;

  private Engine(LlamaModel model, int context) {
    this.model = model;
    this.context = context;
  }

  static Engine load(String file, int context) throws IOException {
    // The binding deletes every file named llama* in the folder where it unpacks its library.
    File scratch = Files.createTempDirectory("remblai-runtime").toFile();
    System.setProperty("de.kherud.llama.tmpdir", scratch.getPath());
    try {
      ModelParameters parameters =
          new ModelParameters().setModel(file).setCtxSize(context).disableContextShift();
      // llama.cpp counts the host's cores, and crawls when a container grants it fewer.
      int threads = Math.min(Runtime.getRuntime().availableProcessors(), 8);
      return new Engine(new LlamaModel(parameters.setThreads(threads)), context);
    } finally {
      Arrays.stream(requireNonNull(scratch.listFiles())).forEach(File::delete);
      scratch.delete();
    }
  }

  int context() {
    return context;
  }

  Completion complete(JsonNode messages, JsonNode schema, int maxTokens, boolean cachePrompt) {
    String prompt = prompt(messages);
    // llama.cpp would cut a long prompt silently. One token is kept for a model that adds a BOS.
    int tokensIn = model.encode(prompt).length;
    int bound = Math.min(maxTokens, context - tokensIn - 2);
    if (bound <= 0) {
      throw new RefusedRequestException(
          400, "a prompt of " + tokensIn + " tokens exceeds the context size of " + context);
    }
    InferenceParameters parameters =
        new InferenceParameters(prompt)
            .setTemperature(0)
            .setNPredict(bound)
            .setCachePrompt(cachePrompt);
    if (schema.isObject()) {
      parameters.setGrammar(Gbnf.of(schema));
    }
    StringBuilder text = new StringBuilder();
    int pieces = 0;
    for (LlamaOutput output : model.generate(parameters)) {
      text.append(output.text);
      pieces += output.text.isEmpty() ? 0 : 1;
    }
    // The binding tells neither the count nor why it stopped, and a piece may be several tokens.
    int tokensOut = Math.min(bound, Math.max(pieces, model.encode(text.toString()).length));
    return new Completion(text.toString(), tokensOut == bound, tokensIn, tokensOut);
  }

  /** The binding garbles characters beyond the BMP, so it lays out placeholders, not the texts. */
  private String prompt(JsonNode messages) {
    ObjectNode request = new ObjectMapper().createObjectNode();
    ArrayNode turns = request.putArray("messages");
    for (int i = 0; i < messages.size(); i++) {
      String role = messages.path(i).path("role").asText();
      turns.addObject().put("role", role).put("content", "@@" + i + "@@");
    }
    return PLACEHOLDER
        .matcher(model.applyTemplate(request.toString()))
        .replaceAll(
            place ->
                Matcher.quoteReplacement(
                    messages.path(Integer.parseInt(place.group(1))).path("content").asText()));
  }
}
