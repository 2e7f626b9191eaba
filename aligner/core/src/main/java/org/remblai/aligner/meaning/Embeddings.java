package org.remblai.aligner.meaning;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.remblai.common.failure.BadInputException;

/**
 * The vectors of texts under one model, each of length 1. A process embeds each distinct text once,
 * until the vectors fill a quarter of its heap; then those unused for longest go.
 */
public final class Embeddings {
  private static final Map<EmbeddingModel, Embeddings> OF_MODEL = new ConcurrentHashMap<>();
  private static final long ROOM = Runtime.getRuntime().maxMemory() / 4;

  private final Embedder embedder;
  private final Map<String, float[]> known = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  public Embeddings(Embedder embedder) {
    this.embedder = embedder;
  }

  /** Opens the model on the first call, which may have to fetch it. */
  public static Embeddings of(EmbeddingModel model) {
    return OF_MODEL.computeIfAbsent(model, key -> new Embeddings(provider().open(key)));
  }

  /** The vector of each text. The caller must not change them. */
  public Map<String, float[]> vectors(Collection<String> texts) {
    Map<String, float[]> found = new HashMap<>();
    if (!recall(texts, found).isEmpty()) {
      synchronized (this) {
        // Another thread may have embedded them while this one waited.
        List<String> missing = recall(texts, found);
        List<float[]> vectors = embedder.embed(missing);
        for (int i = 0; i < missing.size(); i++) {
          float[] vector = unit(vectors.get(i));
          found.put(missing.get(i), vector);
          keep(missing.get(i), vector);
        }
      }
    }
    return found;
  }

  /** The cosine of two vectors of length 1. Four sums keep the processor's adders busy. */
  public static double cosine(float[] a, float[] b) {
    float first = 0;
    float second = 0;
    float third = 0;
    float fourth = 0;
    int i = 0;
    for (; i + 3 < a.length; i += 4) {
      first += a[i] * b[i];
      second += a[i + 1] * b[i + 1];
      third += a[i + 2] * b[i + 2];
      fourth += a[i + 3] * b[i + 3];
    }
    for (; i < a.length; i++) {
      first += a[i] * b[i];
    }
    return first + second + third + fourth;
  }

  /** Adds the known vectors to {@code found}, and gives the distinct texts that have none. */
  private List<String> recall(Collection<String> texts, Map<String, float[]> found) {
    Set<String> missing = new LinkedHashSet<>();
    synchronized (known) {
      for (String text : texts) {
        if (found.computeIfAbsent(text, known::get) == null) {
          missing.add(text);
        }
      }
    }
    return List.copyOf(missing);
  }

  private void keep(String text, float[] vector) {
    synchronized (known) {
      known.put(text, vector);
      bytes += size(text, vector);
      for (var oldest = known.entrySet().iterator(); bytes > ROOM && oldest.hasNext(); ) {
        Map.Entry<String, float[]> entry = oldest.next();
        bytes -= size(entry.getKey(), entry.getValue());
        oldest.remove();
      }
    }
  }

  private static long size(String text, float[] vector) {
    return 2L * text.length() + 4L * vector.length;
  }

  private static float[] unit(float[] vector) {
    float length = (float) Math.sqrt(cosine(vector, vector));
    float[] unit = new float[vector.length];
    for (int i = 0; length > 0 && i < unit.length; i++) {
      unit[i] = vector[i] / length;
    }
    return unit;
  }

  private static Embedder.Provider provider() {
    return ServiceLoader.load(Embedder.Provider.class, Embedder.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "with: meaning needs a model; add org.remblai:remblai-assessment to the class path"));
  }
}
