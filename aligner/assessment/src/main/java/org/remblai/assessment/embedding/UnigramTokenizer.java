package org.remblai.assessment.embedding;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.remblai.common.json.Json;

/**
 * Cuts each word into its likeliest pieces, by Viterbi's algorithm (Kudo 2018, arXiv:1804.10959).
 * NFKC stands for the file's own table of characters, which is derived from it.
 */
final class UnigramTokenizer {
  static final int START = 0;
  static final int END = 2;
  private static final int UNKNOWN = 3;

  /** Below the score of any piece. */
  private static final double UNKNOWN_SCORE = -100;

  private static final int LONGEST_PIECE = 16;
  private static final Pattern WORD =
      Pattern.compile("(?U)[^\\s\\p{Cc}\\u200B-\\u200F\\uFEFF\\uFFFD]+");

  private final Map<String, Integer> ids = new HashMap<>();
  private final float[] scores;

  UnigramTokenizer(Path file) throws IOException {
    JsonNode pieces = Json.MAPPER.readTree(file.toFile()).at("/model/vocab");
    scores = new float[pieces.size()];
    for (int id = UNKNOWN + 1; id < scores.length; id++) {
      ids.put(pieces.get(id).get(0).asText(), id);
      scores[id] = pieces.get(id).get(1).floatValue();
    }
  }

  int[] encode(String text) {
    return WORD.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
        .results()
        .flatMap(word -> pieces(("▁" + word.group()).codePoints().toArray()).stream())
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private List<Integer> pieces(int[] word) {
    double[] best = new double[word.length + 1];
    int[] starts = new int[best.length];
    int[] last = new int[best.length];
    for (int end = 1; end <= word.length; end++) {
      best[end] = best[end - 1] + UNKNOWN_SCORE;
      starts[end] = end - 1;
      last[end] = UNKNOWN;
      for (int start = Math.max(0, end - LONGEST_PIECE); start < end; start++) {
        Integer id = ids.get(new String(word, start, end - start));
        if (id != null && best[start] + scores[id] > best[end]) {
          best[end] = best[start] + scores[id];
          starts[end] = start;
          last[end] = id;
        }
      }
    }
    List<Integer> pieces = new ArrayList<>();
    for (int end = word.length; end > 0; end = starts[end]) {
      if (last[end] != UNKNOWN || last[starts[end]] != UNKNOWN) {
        pieces.add(last[end]);
      }
    }
    Collections.reverse(pieces);
    return pieces;
  }
}
