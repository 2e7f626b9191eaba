package org.remblai.aligner.meaning;

import java.util.List;

/** A model that turns texts into vectors, whose directions tell their meaning. */
public interface Embedder {
  /** One vector for each text, in their order. */
  List<float[]> embed(List<String> texts);

  /** Opens models. It is found by {@link ServiceLoader}, when a first text needs a vector. */
  interface Provider {
    Embedder open(EmbeddingModel model);
  }
}
