package org.remblai.extractor.client;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** The servers that speak the OpenAI-compatible route, each with its own habits. */
enum Dialect {
  LLAMA_SERVER,
  OLLAMA,
  VLLM,
  OPENAI_COMPATIBLE;

  /** Whether a prompt that is too long is refused, and not cut in silence. */
  boolean refusesLongPrompts() {
    return this == LLAMA_SERVER || this == VLLM;
  }

  /** Turns thinking off, and sets the prompt cache where a request can. */
  void complete(ObjectNode request, boolean cachePrompt) {
    if (this == OLLAMA) {
      request.put("reasoning_effort", "none");
    } else if (this != OPENAI_COMPATIBLE) {
      request.putObject("chat_template_kwargs").put("enable_thinking", false);
    }
    if (this == LLAMA_SERVER) {
      request.put("cache_prompt", cachePrompt);
    }
  }
}
