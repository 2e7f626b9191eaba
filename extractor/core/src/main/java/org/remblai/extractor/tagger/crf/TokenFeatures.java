package org.remblai.extractor.tagger.crf;

/** The features of a sequence's tokens, a token at a time. */
public interface TokenFeatures {
  /** Moves to a token, and says how many features it has. No two of them are the same. */
  int of(int token);

  /** The hash of one of that token's features. */
  long key(int index);
}
