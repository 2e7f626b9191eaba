package org.remblai.score;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/**
 * What a scoring found.
 *
 * @param metrics by key, such as {@code soft_f1} and {@code imq}
 * @param fields the metrics of each compared field, by its name
 * @param instrument the comparators as they were applied; quote it with the figures
 * @param warnings signs that truth and prediction differ in shape
 */
public record Result(
    Map<String, Figure> metrics,
    Map<String, Map<String, Figure>> fields,
    JsonNode instrument,
    List<String> warnings) {

  /**
   * One of the metrics.
   *
   * @throws IllegalArgumentException if there is none with this key
   */
  public Figure metric(String key) {
    Figure figure = metrics.get(key);
    if (figure == null) {
      throw new IllegalArgumentException(
          "there is no metric " + key + ", only " + metrics.keySet());
    }
    return figure;
  }
}
