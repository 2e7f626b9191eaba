package org.remblai.extractor.weights;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.remblai.common.failure.BadInputException;
import org.remblai.common.json.Json;
import org.remblai.common.model.DownloadProgress;

/** Converts a Llama-architecture model with the SmolLM tokeniser from safetensors to GGUF. */
final class LlamaConverter {
  /** The tensors of one block: GGUF's name, then the hub's. */
  private static final List<Map.Entry<String, String>> BLOCK =
      List.of(
          Map.entry("attn_norm", "input_layernorm"),
          Map.entry("attn_q", "self_attn.q_proj"),
          Map.entry("attn_k", "self_attn.k_proj"),
          Map.entry("attn_v", "self_attn.v_proj"),
          Map.entry("attn_output", "self_attn.o_proj"),
          Map.entry("ffn_norm", "post_attention_layernorm"),
          Map.entry("ffn_gate", "mlp.gate_proj"),
          Map.entry("ffn_up", "mlp.up_proj"),
          Map.entry("ffn_down", "mlp.down_proj"));

  private static final int NORMAL_TOKEN = 1;
  private static final int CONTROL_TOKEN = 3;

  private final String name;
  private final JsonNode config;
  private final JsonNode tokenizer;
  private final String template;

  /** Refuses a model that the conversion does not fit, before its weights are fetched. */
  LlamaConverter(String name, JsonNode config, JsonNode tokenizer, JsonNode tokenizerConfig) {
    this.name = name;
    this.config = config;
    this.tokenizer = tokenizer;
    this.template = tokenizerConfig.path("chat_template").asText("");
    if (!config.path("model_type").asText().equals("llama")
        || config.hasNonNull("rope_scaling")
        || config.path("attention_bias").asBoolean()
        || !config.path("tie_word_embeddings").asBoolean()) {
      throw unfit("its architecture is not plain Llama with tied embeddings");
    }
    if (!tokenizer.at("/pre_tokenizer/pretokenizers/0/type").asText().equals("Digits")
        || tokenizer.at("/model/vocab").size() != config.path("vocab_size").asInt()) {
      throw unfit("its tokeniser is not SmolLM's");
    }
    if (template.isEmpty()) {
      throw unfit("it has no chat template");
    }
  }

  void convert(Path safetensors, Path gguf, String step, DownloadProgress progress)
      throws IOException {
    try (Safetensors in = new Safetensors(safetensors);
        GgufWriter out = new GgufWriter(gguf)) {
      Map<String, Safetensors.Tensor> tensors = tensors(in);
      long total = tensors.values().stream().mapToLong(LlamaConverter::bytes).sum();
      long done = 0;
      out.header(metadata(), tensors);
      for (Map.Entry<String, Safetensors.Tensor> entry : tensors.entrySet()) {
        Safetensors.Tensor tensor = entry.getValue();
        boolean rotary = entry.getKey().matches(".*attn_[qk]\\.weight");
        for (int row = 0; row < tensor.rows(); row++) {
          out.row(tensor, in.row(tensor, rotary ? interleaved(row) : row));
        }
        out.end(tensor);
        done += bytes(tensor);
        progress.report(step, done, total);
      }
    }
  }

  /** The hub keeps the halves of a head's rotary pairs apart; llama.cpp wants them side by side. */
  private int interleaved(int row) {
    int size = headSize();
    int within = row % size;
    return row - within + within % 2 * (size / 2) + within / 2;
  }

  private Map<String, Safetensors.Tensor> tensors(Safetensors in) {
    Map<String, Safetensors.Tensor> tensors = new LinkedHashMap<>();
    tensors.put("token_embd.weight", tensor(in, "embed_tokens"));
    tensors.put("output_norm.weight", tensor(in, "norm"));
    for (int block = 0; block < setting("num_hidden_layers"); block++) {
      for (Map.Entry<String, String> names : BLOCK) {
        tensors.put(
            "blk." + block + "." + names.getKey() + ".weight",
            tensor(in, "layers." + block + "." + names.getValue()));
      }
    }
    return tensors;
  }

  private Safetensors.Tensor tensor(Safetensors in, String hubName) {
    return in.tensor("model." + hubName + ".weight")
        .filter(tensor -> tensor.columns() % GgufWriter.BLOCK == 0)
        .orElseThrow(() -> unfit("it has no BF16 tensor " + hubName + " of whole blocks"));
  }

  private JsonNode metadata() {
    ObjectNode metadata =
        Json.object()
            .put("general.architecture", "llama")
            .put("llama.block_count", setting("num_hidden_layers"))
            .put("llama.context_length", setting("max_position_embeddings"))
            .put("llama.embedding_length", setting("hidden_size"))
            .put("llama.feed_forward_length", setting("intermediate_size"))
            .put("llama.attention.head_count", setting("num_attention_heads"))
            .put("llama.attention.head_count_kv", setting("num_key_value_heads"))
            .put("llama.attention.layer_norm_rms_epsilon", config.path("rms_norm_eps").floatValue())
            .put("llama.rope.freq_base", config.path("rope_theta").floatValue())
            .put("llama.rope.dimension_count", headSize())
            .put("tokenizer.chat_template", template)
            .put("tokenizer.ggml.model", "gpt2")
            .put("tokenizer.ggml.pre", "smollm")
            .put("tokenizer.ggml.bos_token_id", setting("bos_token_id"))
            .put("tokenizer.ggml.eos_token_id", setting("eos_token_id"))
            .put("tokenizer.ggml.add_bos_token", false);
    String[] tokens = new String[setting("vocab_size")];
    tokenizer
        .at("/model/vocab")
        .properties()
        .forEach(token -> tokens[token.getValue().asInt()] = token.getKey());
    int[] types = new int[tokens.length];
    Arrays.fill(types, NORMAL_TOKEN);
    for (JsonNode added : tokenizer.path("added_tokens")) {
      types[added.path("id").asInt()] =
          added.path("special").asBoolean() ? CONTROL_TOKEN : NORMAL_TOKEN;
    }
    metadata.set("tokenizer.ggml.tokens", Json.tree(tokens));
    metadata.set("tokenizer.ggml.token_type", Json.tree(types));
    ArrayNode merges = metadata.putArray("tokenizer.ggml.merges");
    for (JsonNode merge : tokenizer.at("/model/merges")) {
      merges.add(
          merge.isArray() ? merge.get(0).asText() + " " + merge.get(1).asText() : merge.asText());
    }
    return metadata;
  }

  private int headSize() {
    return setting("hidden_size") / setting("num_attention_heads");
  }

  private int setting(String key) {
    if (!config.path(key).isInt()) {
      throw unfit("its config.json has no whole number " + key);
    }
    return config.get(key).asInt();
  }

  private static long bytes(Safetensors.Tensor tensor) {
    return 2L * tensor.rows() * tensor.columns();
  }

  private BadInputException unfit(String reason) {
    return new BadInputException(
        name + " cannot be converted, as " + reason + "; give a GGUF file of it, or a server");
  }
}
