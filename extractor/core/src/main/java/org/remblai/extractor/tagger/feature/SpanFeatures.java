package org.remblai.extractor.tagger.feature;

import static org.remblai.extractor.tagger.crf.Hashes.mix;

import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;
import org.remblai.common.passage.Range;
import org.remblai.common.value.Letters;
import org.remblai.extractor.tagger.token.Tokens;

/** The evidence about a whole entry or page, from which a class is chosen. */
public final class SpanFeatures {
  private static final int MOST_TOKENS = 600;
  private static final int STEM = 4;

  private SpanFeatures() {}

  /** Its words and marks, their beginnings and ends, and its first token. Numbers are all alike. */
  public static long[] of(Tokens tokens, Range run) {
    LongStream.Builder keys = LongStream.builder().add(0);
    for (int token = run.from(); token < Math.min(run.to(), run.from() + MOST_TOKENS); token++) {
      String word = Letters.fold(tokens.text(new Range(token, token + 1)));
      word = StringUtils.isNumeric(word) ? "0" : word;
      keys.add(mix(1, word.hashCode()));
      keys.add(mix(2, StringUtils.left(word, STEM).hashCode()));
      keys.add(mix(3, StringUtils.right(word, STEM - 1).hashCode()));
      keys.add(token == run.from() ? mix(4, word.hashCode()) : 0);
    }
    return keys.build().distinct().toArray();
  }
}
