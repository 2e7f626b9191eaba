package org.remblai.extractor.model;

/**
 * Which model answered. It holds no secret and no local path.
 *
 * @param runtime embedded, llama-server, ollama, vllm, openai-compatible or none
 * @param weights their SHA-256 where it is known, or else what the server says of them
 */
public record ModelIdentity(String name, String runtime, String weights) {
  public static final ModelIdentity NONE = new ModelIdentity("none", "none", "");
}
